# Every target sets up what it needs in .venv and build/. Compilers come from the system.
PYTHON ?= python3
CLANG ?= clang-19
export CLANG

BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest --numprocesses=auto --dist=worksteal
SOURCES := pyproject.toml CMakeLists.txt $(shell find src -name __pycache__ -prune -o -type f -print)
C_SOURCES := $(shell find src tests examples -name '*.[ch]' -o -name '*.[ch]pp')

# $(call install,folder,CMake options). The folder is kept, so only what has changed is compiled.
install = SKBUILD_BUILD_DIR=build/$(1) \
	CMAKE_ARGS='-DCMAKE_COMPILE_WARNING_AS_ERROR=$(if $(CI),ON,OFF) $(2)' \
	$(BIN)/python -m pip install --quiet --disable-pip-version-check
# The same, for a second copy of the package, which PYTHONPATH then puts first.
install_variant = $(install) --no-deps --upgrade --target build/$(1)/site .

OF_OTHER_TARGETS := assembly or constant_time or packaging or bochs or cross or wine
FEW_PRIMES := curve25519;curve448;m506;any256
SANITIZED_PRIMES := curve25519;m506;any256
SANITIZED_TESTS := not slow
# As plain C, ifma is slow, so it takes only the larger of those primes.
SANITIZED_CASES := not (ifma and 25519)
SANITIZER_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
WITH_SANITIZERS := CC=$(CLANG) CXX=$(subst clang,clang++,$(CLANG)) LDFLAGS=-shared-libsan \
	CFLAGS='$(SANITIZER_FLAGS)' CXXFLAGS='$(SANITIZER_FLAGS)' SKBUILD_CMAKE_BUILD_TYPE=None

.PHONY: demo test bench lint format constant-time packaging sanitize emulated bochs check-all clean
.PHONY: prove test-assembly sanitized-package test-arm test-arm-briefly
.PHONY: test-oldest wheel-windows test-windows test-cross
# The targets of .ci/run can share the machine. Others share a build folder, or measure time.
ifndef CI
.NOTPARALLEL:
endif

demo: .venv/with-bench
	@$(BIN)/python examples/key_agreement.py
	@echo
	@$(BIN)/python benchmarks/compare.py --only exchange m506

test: .venv/with-dev
	$(PYTEST)

bench: .venv/with-bench
	@for name in $$($(BIN)/python -c 'import mont256; print(*mont256.available_backends())'); do \
		MONT256_BACKEND=$$name $(BIN)/python benchmarks/compare.py --output build/bench || exit; \
	done

.PHONY: leakage
leakage: .venv/with-bench
	@for name in $$($(BIN)/python -c 'import mont256; print(*mont256.available_backends())'); do \
		MONT256_BACKEND=$$name $(BIN)/python benchmarks/leakage.py || failed=1; \
	done; exit $${failed:-0}

lint: .venv/with-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/clang-format --dry-run --Werror $(C_SOURCES)

format: .venv/with-dev
	$(BIN)/ruff format
	$(BIN)/clang-format -i $(C_SOURCES)

constant-time: .venv/with-dev
	$(PYTEST) -m 'constant_time and not slow'

# Any host can prove the code of any machine, since Clang and LLVM's objdump know them all.
proof_tools = $(if $(shell command -v $(1)-linux-gnu-gcc), \
	--cc $(1)-linux-gnu-gcc --objdump $(1)-linux-gnu-objdump, \
	--cc '$(CLANG) --target=$(1)-linux-gnu' --objdump $(subst clang,llvm-objdump,$(CLANG)))
# $(call prove_for,machine,options of the generator,options of the checker)
prove_for = rm -rf build/proof/$(1) && export PYTHONPATH=src/native && \
	$(PYTHON) -m codegen build/proof/$(1) --architecture=$(1) $(2) && \
	$(PYTHON) -m proof build/proof/$(1) $(call proof_tools,$(1)) $(3)
# The module that is installed here must hold all the code of its own machine.
if_installed = $(if $(filter $(1)-Linux,$(shell uname -m)-$(shell uname -s)), \
	--linked .venv/lib/*/site-packages/mont256/_native.*.so)
prove: .venv/with-dev
	@$(call prove_for,x86_64,,$(call if_installed,x86_64))
	@$(call prove_for,aarch64,--without=portable,$(call if_installed,aarch64))

test-assembly: .venv/with-dev
	$(PYTEST) -m 'assembly and not (slow or bochs)'

# The tests of all that uses `cryptography`, on the oldest release that pyproject.toml allows.
test-oldest: .venv/with-dev
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --upgrade \
		--target build/oldest cryptography==$$(sed -n 's/.*"cryptography.*>=\(.*\)".*/\1/p' pyproject.toml)
	PYTHONPATH="$(CURDIR)/build/oldest" $(PYTEST) --hypothesis-profile=brief -k 'not mutated' \
		tests/keyfiles tests/keys/test_hybrid_*.py tests/modules/test_compat.py \
		tests/modules/test_files.py tests/modules/test_hpke.py tests/project/test_docs.py

packaging: .venv/with-dev
	$(PYTEST) -m 'packaging and not slow'

sanitized-package: | $(BIN)/pip
	$(WITH_SANITIZERS) $(call install_variant,sanitize,-DMONT256_PRIMES=$(SANITIZED_PRIMES))

# Python itself leaks at exit, and pytest would swallow a report written to the real stderr.
sanitize: .venv/with-dev sanitized-package
	$(WITH_SANITIZERS) PYTHONPATH="$(CURDIR)/build/sanitize/site" PYTHONMALLOC=malloc \
		LD_PRELOAD="$$($(CLANG) -print-file-name=libclang_rt.asan-$$(uname -m).so)" \
		ASAN_OPTIONS=detect_leaks=0 MONT256_PRIMES='$(SANITIZED_PRIMES)' \
		$(PYTEST) --capture=sys --hypothesis-profile=brief -k '$(SANITIZED_CASES)' \
		-m '($(SANITIZED_TESTS)) and not ($(OF_OTHER_TARGETS) or uninstrumented)'

emulated: .venv/with-dev
	$(call install_variant,emulated,-DMONT256_EMULATE_IFMA=ON -DMONT256_PRIMES=$(FEW_PRIMES))
	PYTHONPATH="$(CURDIR)/build/emulated/site" MONT256_TEST_EMULATION=1 MONT256_PRIMES='$(FEW_PRIMES)' \
		$(PYTEST) -m 'not (slow or $(OF_OTHER_TARGETS) or uninstrumented)'

# In one process, because each worker would boot a machine of its own. With ALWAYS_BOCHS empty, the
# tests skip on a CPU that can run the ifma code itself.
ALWAYS_BOCHS := 1
bochs: .venv/with-dev
	MONT256_TEST_BOCHS=$(ALWAYS_BOCHS) $(BIN)/python -m pytest -m bochs

# Other systems leave out the tests of tools that run on this one, whatever they are run for.
HOST_TESTS := native/codegen native/proof native/secret/test_timing_mode.py platforms \
	$(patsubst %,project/test_%.py,benchmarks layers leakage packaging typing)
ELSEWHERE := --numprocesses=auto --dist=worksteal --hypothesis-profile=brief \
	$(HOST_TESTS:%=--ignore=tests/%)
# QEMU would take long over these, and they test no native code that the others do not.
PLAIN_PYTHON := analysis cli keyfiles modules/test_compat.py \
	project/test_docs.py project/test_examples.py

test-arm: .venv/with-dev
	tests/platforms/arm.sh '' $(ELSEWHERE) $(PLAIN_PYTHON:%=--ignore=tests/%)
	tests/platforms/arm.sh '' --numprocesses=auto tests/native/secret/test_constant_time.py \
		-m constant_time -k 'gcc-O3 or (gcc-all and not Valgrind)'
	$(call prove_for,aarch64,--without=portable,--linked build/arm/package-/build/_native*.so)

test-arm-briefly: .venv/with-dev
	tests/platforms/arm.sh '$(FEW_PRIMES)' --hypothesis-profile=brief -k 'not (thousand or feature)' \
		tests/keys/test_known_answers.py tests/curves/test_scalars.py tests/base/test_dispatch.py \
		tests/ephemeral/test_ephemeral_keys.py::test_scalars_around_the_orders

wheel-windows: .venv/with-dev
	tests/platforms/windows.sh wheel

test-windows: wheel-windows
	tests/platforms/windows.sh test $(ELSEWHERE)
	$(PYTEST) -m wine

test-cross: .venv/with-dev .venv/with-cross
	$(PYTEST) -m cross

check-all: lint prove test-oldest emulated test-arm test-windows test-cross
	$(MAKE) bochs ALWAYS_BOCHS=
	$(MAKE) sanitize SANITIZED_PRIMES='$(FEW_PRIMES);m512;m521' \
		SANITIZED_TESTS='repetitive or not slow' SANITIZED_CASES=
	$(PYTEST) -m 'not (bochs or cross or wine)' --hypothesis-profile=thorough

clean:
	rm -rf .venv build

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/with-%: $(SOURCES) | $(BIN)/pip
	@echo "Building mont256 and installing it in .venv"
	@$(call install,package) '.[$*]'
	@touch $@
