"""The proof's command, the rules that it enforces, and what it takes as given."""

import functools
import random
import re
import shutil
from pathlib import Path

import pytest

from builds import CLANG, CURVES, ROOT, on_x86_linux, require_tool
from codegen.compiler import compile_unit
from codegen.fields import field
from codegen.fields.layout import Layout
from codegen.files import unit_files
from codegen.primes import PRIMES
from codegen.targets import TARGETS
from listings import tools_for
from mont256 import _native
from mont256.reference._cubic import Cubic
from mutants import functions_of
from proof import contracts
from proof.algebra.polynomial import Polynomial
from proof.algebra.words import UnprovedError
from proof.machines.disassembly import Tools
from proof.readers.header import Header
from proof.unit import prove_unit
from twins import twin_of

pytestmark = pytest.mark.assembly


def evaluate(formula, p, *numbers):
    arguments = (x if isinstance(x, bool) else Polynomial.of(int(x)) for x in numbers)
    return [result.get((), 0) % p for result in formula(*arguments)]


def some_points(twin, rng):
    return [twin.first_point_from(rng.randrange(twin.curve.p)) for _ in range(3)]


class TestTheFormulasAreTheGroupLaw:
    @pytest.mark.parametrize("swap", [False, True])
    def test_the_ladder(self, curve, swap):
        twin, rng, p = twin_of(curve), random.Random(0), curve.p
        group, z2, z3 = twin.group, rng.randrange(1, p), rng.randrange(1, p)
        p2, difference, _ = some_points(twin, rng)
        p3 = group.add(p2, difference)
        state, x1 = (p2[0] * z2, z2, p3[0] * z3, z3), difference[0]
        for is_across, given in (False, [x1]), (True, [7, 7 * x1]):
            step = contracts.contracts(p.bit_length(), is_across, is_across, False)[
                "fe_ladder_steps"
            ].formula
            x2, z2, x3, z3 = evaluate(step, p, *state, *given, (curve.A + 2) // 4, swap)
            assert group.divide(x2, z2) == group.multiply(2, p3 if swap else p2)[0]
            assert group.divide(x3, z3) == group.add(p2, p3)[0]
            wide = contracts.contracts(p.bit_length(), is_across, is_across, False)[
                "fe_wide_ladder_steps"
            ].formula
            assert evaluate(wide, p, *state, *given, swap, (curve.A + 2) // 4) == [x2, z2, x3, z3]

    @pytest.mark.parametrize("swap", [False, True])
    def test_the_weierstrass_ladder(self, swap):
        """The state (k P, (k + 1) P) gives (2 k P or (2 k + 2) P, (2 k + 1) P)."""
        p, rng = PRIMES["m506"], random.Random(0)
        a, b, x, k, z2, z3 = (rng.randrange(1, p) for _ in range(6))
        multiple = functools.partial(Cubic(p, 0, a, b).multiply, x=x)
        state = multiple(k) * z2, z2, multiple(k + 1) * z3, z3
        step = contracts.contracts(p.bit_length(), False, False, True)[
            "fe_weierstrass_steps"
        ].formula
        x2, z2, x3, z3 = evaluate(step, p, *state, x, swap, a, 4 * b)
        assert x2 * pow(z2, -1, p) % p == multiple(2 * (k + swap))
        assert x3 * pow(z3, -1, p) % p == multiple(2 * k + 1)

    @pytest.mark.parametrize("which", ["edwards", "isogenous_edwards"])
    def test_edwards_curves(self, curve, which):
        twin, rng, p = twin_of(getattr(curve, which)), random.Random(0), curve.p
        group, table = twin.group, contracts.contracts(p.bit_length(), False, False, False)
        sign = {1: "plus", p - 1: "minus"}[twin.curve.a]

        def apply(name, *numbers):
            return evaluate(table[f"fe_{name}"].formula, p, *numbers)

        def extended(point, z):
            return [x * z for x in (*point, 1, point[0] * point[1])]

        def affine(x, y, z, t):
            assert (x * y - z * t) % p == 0
            return group.divide(x, z), group.divide(y, z)

        points = [*some_points(twin, rng), *twin.torsion]
        for first in points:
            left = extended(first, rng.randrange(1, p))
            doubled = apply(f"double_{sign}", *left[:3])
            assert affine(*doubled) == group.add(first, first)
            assert apply(f"double_without_t_{sign}", *left[:3]) == doubled[:3]
            for second in points:
                projective = extended(second, rng.randrange(1, p))
                addend = apply(f"to_addend_{sign}", *projective, group.d * (1 + (sign == "minus")))
                x, y = second if sign == "plus" else (group.divide(n, 2) for n in second)
                short = *[y] * (sign == "plus"), y - x, y + x, group.d * second[0] * second[1]
                for subtract, signed in (False, second), (True, group.negate(second)):
                    total = group.add(first, signed)
                    assert affine(*apply(f"add_{sign}", *left, *addend, subtract)) == total
                    assert affine(*apply(f"add_affine_{sign}", *left, *short, subtract)) == total


@pytest.mark.parametrize(
    "target", [pytest.param(x, marks=[pytest.mark.slow] * (x != "portable")) for x in TARGETS]
)
def test_the_headers_have_the_primes_of_the_curves(curve, target, tmp_path):
    assert Header(functions_of(target, curve.name)["fe_sum"].write(tmp_path)).p == curve.p


def test_the_contracts_allow_every_curve_constant():
    assert contracts.SMALL_BITS == field.SMALL_BITS
    assert max((curve.A + 2) // 4 for curve in CURVES) < 2**contracts.SMALL_BITS


@pytest.fixture(scope="module")
def generated(python, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    python("-m", "codegen", folder, "curve25519", PYTHONPATH=ROOT / "src/native")
    return folder


@on_x86_linux
class TestTheCommand:
    @pytest.fixture
    def prove(self, python):
        return lambda *x: python("-m", "proof", *x, check=False, PYTHONPATH=ROOT / "src/native")

    @pytest.mark.parametrize("architecture", ["x86_64", "aarch64"])
    def test_it_proves_every_function_with_llvm_too(self, python, prove, tmp_path, architecture):
        generate = "-m", "codegen", tmp_path, "curve25519", "--architecture", architecture
        python(*generate, PYTHONPATH=ROOT / "src/native")
        objdump = CLANG.replace("clang", "llvm-objdump")
        require_tool(CLANG)
        require_tool(objdump)
        cc = f"{CLANG} --target={architecture}-linux-gnu"
        result = prove(tmp_path, "--cc", cc, "--objdump", objdump)
        declared = sum(x.read_text().count("void fe_") for x in tmp_path.glob("*/*.h"))
        assert result.stdout.endswith(f"is proved: {declared} in all.\n"), result.stderr
        assert result.returncode == 0

    def test_a_failure_names_the_function_and_the_place(self, prove, generated, tmp_path):
        source = shutil.copytree(generated / "adx", tmp_path / "adx") / "curve25519.S"
        source.write_text(source.read_text().replace("adcq ", "divq %r8\nadcq ", 1))
        result = prove(tmp_path)
        assert result.returncode == 1
        assert re.search(r"fe_product is not proved: at \w+\+0x\w+ `div %r8`", result.stderr)

    @pytest.mark.parametrize(
        ("missing", "cause"), [("*.*", "no generated code"), ("*.h", ".h"), ("*.S", ".S")]
    )
    def test_a_missing_file_is_no_success(self, prove, generated, tmp_path, missing, cause):
        shutil.copytree(generated / "adx", tmp_path / "adx", ignore=shutil.ignore_patterns(missing))
        result = prove(tmp_path)
        assert result.returncode
        assert cause in result.stderr
        assert "Traceback" not in result.stderr


@on_x86_linux
def test_the_linked_module_must_hold_the_code_and_its_constants(generated, tmp_path):
    """`make prove` looks for every function of every prime."""
    source, module = generated / "avx2/curve25519.S", Path(_native.__file__).read_bytes()
    listing = Tools(linked=Path(_native.__file__)).assemble(source)
    for pattern, replacement in (
        ("vpaddq", "vpsubq"),
        (r"\.quad 0x\w+", ".quad 0x1"),
        (r"\+128\(", "+96("),
    ):
        (tmp_path / "other.S").write_text(re.sub(pattern, replacement, source.read_text(), count=1))
        with pytest.raises(UnprovedError, match="does not hold"):
            Tools(linked=Path(_native.__file__)).assemble(tmp_path / "other.S")
    (tmp_path / "changed").write_bytes(module.replace(listing.constants, listing.constants[::-1]))
    with pytest.raises(UnprovedError, match="does not hold"):
        Tools(linked=tmp_path / "changed").assemble(source)


@on_x86_linux
@pytest.mark.parametrize("target", TARGETS)
def test_a_wrong_reduction_that_the_generator_accepts_is_refused(target, tmp_path):
    layout = TARGETS[target].field.layout_of(PRIMES["curve25519"])
    wrong = Layout(layout.p + 1, layout.limbs, layout.radix)  # 2^255 wraps to 18
    for name, text in unit_files("wrong", compile_unit(TARGETS[target], wrong)).items():
        text = text.replace("FE_PRIME {0xffffffffffffffee", "FE_PRIME {0xffffffffffffffed")
        text = text.replace("FE_PRIME_MOD_4 2", "FE_PRIME_MOD_4 1")
        (tmp_path / Path(name).name).write_text(text)
    proved, failures = prove_unit(tmp_path / "wrong.h", tools_for(target))
    assert set(proved) <= {"fe_from_words", "fe_find_swaps", "fe_start_ladder"}  # no reduction
    assert all(re.search("in the result|it needs", failure) for failure in failures)


NOT_ALLOWED = "not among those that are allowed|of a kind that is"
BEFORE_THE_JUMP, AT_THE_START = r"decl +(.*)", r"FUNCTION\(.*\n"


@on_x86_linux
class TestAPlantedFaultIsRefusedForItsOwnReason:
    def check(self, target, name, pattern, replacement, reason):
        if target != "portable":
            replacement = replacement.replace("; ", "\n")
        mutant = functions_of(target, "curve25519")[name].replaced(pattern, replacement)
        assert re.search(reason, mutant.objection() or "it is accepted")

    @pytest.mark.parametrize(
        ("code", "reason"),
        [
            ("vptest %ymm1, %ymm1; jz 2f; 2:", NOT_ALLOWED),
            ("kortestw %k1, %k1; jnz 1b", NOT_ALLOWED),
            ("vmovq %xmm1, %rax; vmovdqa64 (%rax), %ymm31", NOT_ALLOWED),
            ("movq 8(%rdi), %rax; vmovdqa64 (%rax), %ymm31", "nothing is known of the 8 bytes"),
            ("vpgatherqq (%rdi, %ymm1), %ymm31{%k1}", "may be masked"),
            ("vptestmq %ymm7, %ymm7, %k1; vpblendmq (%rdi), %ymm7, %ymm31{%k1}", "a secret mask"),
            ("vdivpd %ymm1, %ymm1, %ymm31", NOT_ALLOWED),
            ("vmovdqa64 %zmm1, %zmm31", NOT_ALLOWED),
            ("vmovdqa64 %ymm1, 384(%rdi)", "lie outside"),
            ("vmovdqa64 -32(%rsp), %ymm31", "lie outside"),
            ("vmovdqa64 8(%rdi), %ymm31", "may not be aligned"),
            (r"vmovdqa64 %ymm1, \1", "nothing is known of the 8 bytes"),
            ("vpaddq %ymm7, %ymm7, %ymm7", "next pass finds a wrong value in mm7"),
            ("movq $0, (%rdi)", "only part of a word"),
            ("call *8(%rdi)", NOT_ALLOWED),
            ("movq $1, %r12", "%r12 is not restored"),
            ("ud2", NOT_ALLOWED),
        ],
    )
    def test_in_a_vector_loop(self, code, reason):
        self.check("ifma", "fe_ladder_steps", BEFORE_THE_JUMP, rf"{code}; \g<0>", reason)

    @pytest.mark.parametrize(
        ("code", "reason"),
        [
            ("movq (%rsi), %rax; movq (%rax), %rax", "not an address"),
            ("movq (%rsi), %rax; movq (%rsi, %rax), %rax", NOT_ALLOWED),
            ("movq (%rsi), %rax; addq %rax, %rsi", "not data"),
            ("cmpq $0, (%rsi); jne 2f; 2:", "depends on the data"),
            ("movq %fs:(%rsi), %rax", NOT_ALLOWED),
            ("movq (%esi), %rax", NOT_ALLOWED),
            ("lock addq $0, (%rdi)", NOT_ALLOWED),
            ("movq $0, (%rsi)", "must not be written"),
            ("movq $0, (%rdi)", "overwritten if that is also the first argument"),
            ("movq $0, (%rsp)", "does not return to its caller"),
            ("movq $0, 8(%rsp)", "lie outside"),
            ("pushq %rdi", "does not return to its caller"),
            ("call abort", "abort cannot be called"),
            ("subq $1000000, %rsp", "leaves the frame"),
            ("#ifdef __APPLE__; ud2; #endif", "another platform"),
            (".ifc __APPLE__,1; ud2; .endif", "another platform"),
            ("UNWIND(ud2, nop)", "another platform"),
            ("movq $__ELF__, %rax", "another platform"),
            ("movq $linux, %rax", "another platform"),
            ("nop ;nop", "another platform"),
            ("nop %% nop", "another platform"),
        ],
    )
    def test_in_a_scalar_function(self, code, reason):
        self.check("adx", "fe_product", AT_THE_START, rf"\g<0>{code}\n", reason)

    @pytest.mark.parametrize(
        ("code", "reason"),
        [
            ("fmov x9, d0; cbz x9, 2f; 2:", NOT_ALLOWED),
            ("ldr x9, [x0]", NOT_ALLOWED),
            ("fcmp d0, d1; b.ne 1b", NOT_ALLOWED),
            ("fdiv v0.2d, v0.2d, v1.2d", NOT_ALLOWED),
            ("ldr q0, [x0, x1]", NOT_ALLOWED),
            ("ldr q0, [x0], 16", NOT_ALLOWED),
            ("ldr q0, [x0, 16]!", NOT_ALLOWED),
            ("add v0.2s, v0.2s, v1.2s", NOT_ALLOWED),
            ("add x0, x0, 16", NOT_ALLOWED),
            ("sub sp, sp, 8", NOT_ALLOWED),
            ("sub sp, sp, 1, lsl 12", NOT_ALLOWED),
            ("bl abort", NOT_ALLOWED),
            ("adrp x9, abort", NOT_ALLOWED),
            ("subs w1, w1, 1", NOT_ALLOWED),
            ("udf 0", NOT_ALLOWED),
            ("ldr q0, [x1]", "not an address"),
            ("ldr q0, [x4]", "nothing is known of x4"),
            ("str q0, [x0, 640]", "lie outside"),
            ("str q0, [x9]", "must not be written"),
            ("adrp x9, mont256_neon_curve25519_fe_ladder_steps_constants", "wrong value in x9"),
            ("ldr q0, [x0]; tbl v0.16b, {v0.16b}, v0.16b", "an index depends on the data"),
            ("ldr q0, [x0]; bit v0.16b, v0.16b, v0.16b", "the mask depends on the data"),
        ],
    )
    def test_in_a_loop_on_arm(self, code, reason):
        self.check("neon", "fe_ladder_steps", "subs", rf"{code}; \g<0>", reason)

    @pytest.mark.parametrize(
        ("pattern", "replacement", "reason"),
        [
            (r"RESTORE\(8, .*", "", "v8 is not restored"),
            (r"SHRINK_FRAME.*\n +ret", "ret", "sp is not restored"),
            (r"subs.*", "", "does not test the count"),
            (r"ADDRESS_OF\(x9, (\w+)\)", r"adrp x9, \1; add x9, x9, :lo12:\1+16", NOT_ALLOWED),
            (r"ADDRESS_OF\(x9, (\w+)\)", r"adrp x9, \1", "not an address"),
        ],
    )
    def test_around_a_loop_on_arm(self, pattern, replacement, reason):
        self.check("neon", "fe_ladder_steps", pattern, replacement, reason)

    def test_a_mask_of_another_job_on_arm(self):
        """The values are still right while all jobs have the same bit."""
        exchanged = r"\g<0>; ext \1.16b, \1.16b, \1.16b, 8"
        self.check("neon_batch", "fe_ladder_steps", r"cmlt +(v\d+).*", exchanged, "another's")

    @pytest.mark.parametrize("section", ['.text.other, "ax"', '.rodata, "a", @progbits, unique, 1'])
    def test_another_section(self, tmp_path, section):
        source = tmp_path / "unit.S"
        source.write_text(f".section .rodata; .quad 0; .section {section}; .quad 1\n")
        with pytest.raises(UnprovedError, match="is not allowed"):
            Tools().assemble(source)

    @pytest.mark.parametrize(
        ("pattern", "replacement"),
        [
            (r"120\(%rsi\)", "0(%rsi)"),  # the last digit is taken times p, and not times -1 / p
            (r"40\(%rsi\)", "80(%rsi)"),  # a limb of 1 / B
        ],
    )
    def test_a_wrong_part_of_the_modulus(self, pattern, replacement):
        mutant = functions_of("adx", "any256")["fe_product"].replaced(pattern, replacement)
        assert "does not cancel" in mutant.objection()

    def test_a_bias_that_the_code_does_not_have(self, tmp_path):
        path = functions_of("adx", "any256")["fe_double_plus"].write(tmp_path)
        path.write_text(path.read_text().replace("FE_BIAS {0xf", "FE_BIAS {0xe"))
        [failure] = prove_unit(path, Tools(), only=["fe_double_plus"]).failures
        assert "not that of the formula" in failure

    def test_a_branch_on_a_flag_of_the_data(self):
        self.check("adx", "fe_square_times", BEFORE_THE_JUMP, r"\g<0>; xorq %rax, %rax", "count")

    def test_a_count_outside_the_loop(self):
        self.check("avx2", "fe_ladder_steps", r"(?s)(\.p2align 5.*)(decl.*?\n)", r"\2\1", "count")

    def test_a_lane_that_reaches_another_job(self):
        twice = r"\g<0>; vpermq $0x4e, %ymm0, %ymm0; vpermq $0x4e, %ymm0, %ymm0"
        self.check("avx2_batch", "fe_ladder_steps", BEFORE_THE_JUMP, twice, "another's")

    @pytest.mark.parametrize(
        ("code", "reason"),
        [
            ("if (t0) return;", NOT_ALLOWED),
            ("const word t999 = t0 / t1;", NOT_ALLOWED),
            ("const word t999 = a->limb[t0] + t0;", "lies outside"),
            ("const word t999 = a->limb[5] + t0;", "lies outside"),
            ("const word t0 = t1 + t1;", "declared twice"),
            ("#define t4 t3", NOT_ALLOWED),
            (r"const word t999 = t0 + t0; // \\", NOT_ALLOWED),
            ("// \fconst word t999 = t0 + t0;", NOT_ALLOWED),
            ("const word t999 = out->limb[0] + t0;", "nothing is known"),
            ("fe_product((fe_term *)&out->limb[0]);", "cannot be called"),
        ],
    )
    def test_in_c(self, code, reason):
        self.check("portable", "fe_product", r" +const wide t4 ", rf"    {code}\n\g<0>", reason)

    @pytest.mark.parametrize(
        ("pattern", "replacement", "reason"),
        [
            ("TERM_BOUNDS {0x7", "TERM_BOUNDS {0x3", "do not suit"),
            ("0x8000000000357", "0x8000000000001", "the bounds of fe_term can be passed"),
            ("FACTOR_BOUNDS {0x1", "FACTOR_BOUNDS {0xff1", "in the result"),
            ("fe_product(fe_term", "fe_product(fe_factor", "not those of its contract"),
            ("FE_FUNCTION void fe_add_minus", "static void fe_add_minus", "not of a kind"),
            ("fe_factor x1;", "fe_factor x1;\n    word spare[FE_WORDS + 1];", "not of a kind"),
            ("unsigned count", "_Bool count", "not of a kind"),
            ("*b) {", "*b) { if (a->limb[0]) return;", "not of a kind"),
            ("FE_LIMBS 5", "FE_LIMBS 05", "not of a kind"),
            ("FE_LIMBS 5", "FE_LIMBS 5\n#define fe_product (void)", "not of a kind"),
            ("FE_LIMBS 5", "FE_LIMBS 5\n#define FE_LIMBS 6", "declared twice"),
            ("FE_BITS 255", "FE_BITS 300", "FE_BITS or FE_PRIME_MOD_4 is wrong"),
            ("FE_WORDS 5", "FE_WORDS 4", "FE_WORDS is wrong"),
        ],
    )
    def test_in_a_header(self, generated, tmp_path, pattern, replacement, reason):
        text = (generated / "portable/curve25519.h").read_text()
        (tmp_path / "unit.h").write_text(text.replace(pattern, replacement))
        [failure] = prove_unit(tmp_path / "unit.h", Tools(), only=["fe_product"]).failures
        assert reason in failure
