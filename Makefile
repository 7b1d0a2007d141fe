# Every target sets up what it needs in .venv and build/. Compilers come from the system.
PYTHON ?= python3
CLANG ?= clang-19
export CLANG

BIN := .venv/bin
LINT := build/lint/bin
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
UNSANITIZED = $(PLAIN_PYTHON) native/codegen native/proof
SANITIZER_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
WITH_SANITIZERS := CC=$(CLANG) CXX=$(subst clang,clang++,$(CLANG)) LDFLAGS=-shared-libsan \
	CFLAGS='$(SANITIZER_FLAGS)' CXXFLAGS='$(SANITIZER_FLAGS)' SKBUILD_CMAKE_BUILD_TYPE=None

.PHONY: demo test bench lint format constant-time packaging sanitize emulated bochs check-all clean
.PHONY: prove test-assembly sanitized-package test-arm test-arm-briefly
.PHONY: help wheels test-oldest wheel-windows test-windows test-cross
# The targets of .ci/run can share the machine. Others share a build folder, or measure time.
ifndef CI
.NOTPARALLEL:
endif

## demo             Builds M506, agrees a key on it, and times it beside X448
demo: | $(BIN)/pip
	@echo "Compiling M506 alone, and fetching the libraries that mont256 needs. It takes about a minute."
	@$(call install,demo,-DMONT256_PRIMES=m506) --upgrade --target build/demo/site .
	@PYTHONPATH=build/demo/site $(BIN)/python examples/key_agreement.py
	@echo
	@PYTHONPATH=build/demo/site $(BIN)/python benchmarks/demo.py

help:
	@sed -n 's/^## //p' Makefile

## test             The quick tests
test: .venv/with-dev
	$(PYTEST)

## bench            Every benchmark on each back end, into build/bench
bench: .venv/with-bench
	@for name in $$($(BIN)/python -c 'import mont256; print(*mont256.available_backends())'); do \
		MONT256_BACKEND=$$name $(BIN)/python benchmarks/compare.py --output build/bench || exit; \
	done

.PHONY: leakage
## leakage          The statistical test of timing, on each back end
leakage: .venv/with-bench
	@for name in $$($(BIN)/python -c 'import mont256; print(*mont256.available_backends())'); do \
		MONT256_BACKEND=$$name $(BIN)/python benchmarks/leakage.py || failed=1; \
	done; exit $${failed:-0}

## lint             ruff, mypy --strict and clang-format. `make format` applies what it can
lint: $(LINT)/ready
	$(LINT)/ruff check
	$(LINT)/ruff format --check
	$(LINT)/mypy
	@$(LINT)/clang-format --dry-run --Werror $(C_SOURCES)

format: $(LINT)/ready
	$(LINT)/ruff format
	@$(LINT)/clang-format -i $(C_SOURCES)

# The linters, and for mypy the types of the package's dependencies. Nothing is compiled.
$(LINT)/ready: pyproject.toml
	@echo "Installing the linters in build/lint"
	@$(PYTHON) -m venv build/lint
	@sed -n '/^dependencies = /,/^]/p; /^lint = /p' pyproject.toml | grep -o '"[^"]*"' | tr -d '"' \
		| $(LINT)/python -m pip install --quiet --disable-pip-version-check --requirement /dev/stdin
	@touch $@

## constant-time    The checks of constant time and of wiping, on three primes and a size
constant-time: .venv/with-dev
	$(PYTEST) -m 'constant_time and not slow'

# Any host can prove the code of any machine, since Clang and LLVM's objdump know them all.
proof_tools = $(if $(shell command -v $(1)-linux-gnu-gcc), \
	--cc $(1)-linux-gnu-gcc --objdump $(1)-linux-gnu-objdump, \
	--cc '$(CLANG) --target=$(1)-linux-gnu' --objdump $(subst clang,llvm-objdump,$(CLANG)))
# $(call prove_for,machine,folder of generated code,module that must hold it)
prove_for = PYTHONPATH=src/native $(PYTHON) -m proof $(2) $(call proof_tools,$(1)) $(3:%=--linked %)
# On Linux, the proof of this machine's code reads the very files that the package was built from.
prove_machine = $(if $(filter $(1)-Linux,$(shell uname -m)-$(shell uname -s)), \
	$(call prove_for,$(1),build/package/src/native/generated,.venv/lib/*/site-packages/mont256/_native.*.so), \
	rm -rf build/proof/$(1) && \
	PYTHONPATH=src/native $(PYTHON) -m codegen build/proof/$(1) --architecture=$(1) $(2) && \
	$(call prove_for,$(1),build/proof/$(1)))
## prove            The proof, of every prime, size and target
prove: .venv/with-dev
	@$(call prove_machine,x86_64)
	@$(call prove_machine,aarch64,--without=portable)

## test-assembly    The proof's checker on planted faults, and the assembly's frames
test-assembly: .venv/with-dev
	$(PYTEST) -m 'assembly and not (slow or bochs)'

## test-oldest      The tests of all that uses cryptography, on its oldest allowed release
test-oldest: .venv/with-dev
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --upgrade \
		--target build/oldest cryptography==$$(sed -n 's/.*"cryptography.*>=\(.*\)".*/\1/p' pyproject.toml)
	PYTHONPATH="$(CURDIR)/build/oldest" $(PYTEST) --hypothesis-profile=brief -k 'not mutated' \
		tests/keyfiles tests/keys/test_hybrid_*.py tests/modules/test_compat.py \
		tests/modules/test_files.py tests/modules/test_hpke.py tests/project/test_docs.py

## packaging        Installs a wheel, and libmont256, into fresh places
packaging: .venv/with-dev
	$(PYTEST) -m 'packaging and not slow'

sanitized-package: | $(BIN)/pip
	$(WITH_SANITIZERS) $(call install_variant,sanitize,-DMONT256_PRIMES=$(SANITIZED_PRIMES))

# Python itself leaks at exit, and pytest would swallow a report written to the real stderr.
## sanitize         The tests under ASan and UBSan, on two primes and a size
sanitize: .venv/with-dev sanitized-package
	$(WITH_SANITIZERS) PYTHONPATH="$(CURDIR)/build/sanitize/site" PYTHONMALLOC=malloc \
		LD_PRELOAD="$$($(CLANG) -print-file-name=libclang_rt.asan-$$(uname -m).so)" \
		ASAN_OPTIONS=detect_leaks=0 MONT256_PRIMES='$(SANITIZED_PRIMES)' \
		$(PYTEST) --capture=sys --hypothesis-profile=brief -k '$(SANITIZED_CASES)' \
		$(UNSANITIZED:%=--ignore=tests/%) \
		-m '($(SANITIZED_TESTS)) and not ($(OF_OTHER_TARGETS) or uninstrumented)'

## emulated         The tests on a package whose back end is ifma in plain C
emulated: .venv/with-dev
	$(call install_variant,emulated,-DMONT256_EMULATE_IFMA=ON -DMONT256_PRIMES=$(FEW_PRIMES))
	PYTHONPATH="$(CURDIR)/build/emulated/site" MONT256_TEST_EMULATION=1 MONT256_PRIMES='$(FEW_PRIMES)' \
		$(PYTEST) -m 'not (slow or $(OF_OTHER_TARGETS) or uninstrumented)'

# In one process, because each worker would boot a machine of its own. With ALWAYS_BOCHS empty, the
# tests skip on a CPU that can run the ifma code itself.
ALWAYS_BOCHS := 1
## bochs            The ifma assembly on a CPU that Bochs emulates
bochs: .venv/with-dev
	MONT256_TEST_BOCHS=$(ALWAYS_BOCHS) $(BIN)/python -m pytest -m bochs

# Other systems leave out the tests of tools that run on this one, whatever they are run for.
HOST_TESTS := native/codegen native/proof native/secret/test_timing_mode.py platforms \
	$(patsubst %,project/test_%.py,benchmarks layers leakage packaging typing)
ELSEWHERE := --numprocesses=auto --dist=worksteal --hypothesis-profile=brief \
	$(HOST_TESTS:%=--ignore=tests/%)
# These test no native code that the others do not, so QEMU and the quick sanitizers leave them out.
PLAIN_PYTHON := analysis cli keyfiles modules/test_compat.py \
	project/test_docs.py project/test_examples.py

## test-arm         The tests of native code, constant time and wiping on arm64, under QEMU
test-arm: .venv/with-dev
	tests/platforms/arm.sh '' $(ELSEWHERE) $(PLAIN_PYTHON:%=--ignore=tests/%)
	tests/platforms/arm.sh '' --numprocesses=auto tests/native/secret/test_constant_time.py \
		-m constant_time -k 'gcc-O3 or (gcc-all and not Valgrind)'
	$(call prove_for,aarch64,build/arm/package-/build/src/native/generated,build/arm/package-/build/_native*.so)

## test-arm-briefly The known answers there, on three primes
test-arm-briefly: .venv/with-dev
	tests/platforms/arm.sh '$(FEW_PRIMES)' --hypothesis-profile=brief -k 'not feature' \
		-m 'not (slow or long_on_emulators)' \
		tests/keys/test_known_answers.py tests/curves/test_scalars.py tests/base/test_dispatch.py \
		tests/ephemeral/test_ephemeral_keys.py::test_scalars_around_the_orders

## wheels           A tested manylinux wheel in dist, for each CPython that is installed
wheels:
	PYTHON=$(PYTHON) tests/platforms/wheels.sh

## wheel-windows    A wheel for Windows in dist, for the release of .venv's Python
wheel-windows: .venv/with-dev
	tests/platforms/windows.sh wheel

## test-windows     The tests on that wheel under Wine, and the wiping and unwinding there
test-windows: wheel-windows
	tests/platforms/windows.sh test $(ELSEWHERE)
	$(PYTEST) -m wine

## test-cross       Links the core for both kinds of Mac, and runs it on musl, with Zig
test-cross: .venv/with-dev .venv/with-cross
	$(PYTEST) -m cross

## check-all        Every check, with more primes, more examples and the slow tests
check-all: lint prove test-oldest emulated test-arm test-windows test-cross
	$(MAKE) bochs ALWAYS_BOCHS=
	$(MAKE) sanitize SANITIZED_PRIMES='$(FEW_PRIMES);m512;m521' \
		SANITIZED_TESTS='repetitive or not slow' SANITIZED_CASES= UNSANITIZED=
	$(PYTEST) -m 'not (bochs or cross or wine)' --hypothesis-profile=thorough

clean:
	rm -rf .venv build

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/with-%: $(SOURCES) | $(BIN)/pip
	@echo "Compiling mont256, and installing it in .venv with the extra [$*]. It takes a few minutes."
	@$(call install,package) '.[$*]'
	@touch $@
