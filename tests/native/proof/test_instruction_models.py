"""The proof trusts its models of instructions and of C, so here a CPU is their judge."""

import ast
import inspect
import os
import sys
from functools import cache

import pytest

import bochs
from builds import on_x86_linux
from codegen.primes import MODULI
from codegen.targets import TARGETS
from listings import tools_for
from mont256 import available_backends
from proof.algebra.words import Ledger, Word
from proof.machines import arm, arm_vector, c, x86, x86_vector
from proof.machines.listing import Address
from snippets import ArmAssembly, Assembly, Statements, Trial, generated

pytestmark = [
    pytest.mark.assembly,
    on_x86_linux,
]

# Each line stands for a snippet with each choice among its <a|b>. See snippets.py for the rest.
SCALAR = """
    <mov|add|adc|sub|sbb|adcx|adox|cmovne> <%rcx|%rax|NEXT(%rdi)|NOISE+8(%rip)>, %rax
    <mov|add|adc|sub|sbb>q <%r8|$1|$-1|$0x7fffffff|$-0x80000000>, <%rdx|NEXT(%rdi)>
    mov $<0|5|0x80000000|-1>, %eax
    movabs $<1|0x80000000|0x8000000000000001|-1>, %r8
    mulx <%rcx|%rdx|NEXT(%rdi)|NOISE+8(%rip)>, <%rax, %r8|%rax, %rax|%rdx, %rcx|%rcx, %rdx>
    imul $<0|19|-1|0x7fffffff|-0x80000000>, <%rcx|NEXT(%rdi)>, %rax
    imul $19, NOISE+8(%rip), %rax
    andq <$0|$1|$0x7fffffff|$-1|%rcx>, <%rax|NEXT(%rdi)> # %rcx=ones
    and <NEXT(%rdi)|LOW_BITS+8(%rip)>, %rax # NEXT=ones
    and <%rcx|NEXT(%rdi)>, %rax # %rax=ones
    <shl|shr|sar>q $<0|1|2|32|63>, <%rax|NEXT(%rdi)>
    xor <%rcx|NEXT(%rdi)>, %rax
    shld $<0|1|6|63>, %rcx, <%rax|%rcx|NEXT(%rdi)>
    xor %r8, %r8
    cmpq $0, <%rcx|NEXT(%rdi)>; cmovne %rdx, %rax # %rcx=known NEXT=known
    sub %rcx, %rax; sbb %r8, %rdx; adc %rax, %rcx
    xor %r8, %r8; mulx %rcx, %rax, %rdx; adcx %rax, %rcx; adox %rdx, %rcx; adcx %r8, %rdx
    lea 24(%rdi), %rsi; mov -16(%rsi), %rax
    push %rax; push %rcx; nop; nopw 0(%rax,%rax); pop %rax; pop %rcx
    push %rbx; mov %rax, %rbx; call callee; mov %rbx, %rdx; pop %rbx
    push %rax; sub $24, %rsp; mov 24(%rsp), %rcx; add $24, %rsp; orq $0, (%rsp); pop %rdx
    mov %rsp, %rsi; and $<-32|-64>, %rsp; push %rax; pop %rcx; mov %rsi, %rsp
    push %rcx; decl (%rsp); pop %rcx # %rcx=count
"""
SOURCE = "<%ymm1|NEXT(%rdi)>"
VECTOR = f"""
    <vpaddq|vpsubq|vpmuludq|vpmuldq> <%ymm1|%ymm2|NEXT(%rdi)|NOISE(%rip)>, %ymm2, %ymm0
    <vpsllq|vpsrlq|vpsrad> $<0|1|31|32|52|63|65|255>, %ymm1, %ymm0
    <vpshufd|vpermq> $<0x1b|0x4e|0xe4|0xf5|0x39>, {SOURCE}, %ymm0
    <vpshufd|vpermq> $0x93, NOISE(%rip), %ymm0
    vpermd {SOURCE}, %ymm2, %ymm0 # mm2=known
    vzeroupper
"""
# Bochs 2.7 wrongly takes vpsrlq by exactly 64 for no shift, so that count is only for a real CPU.
AVX2 = f"""{VECTOR}
    <vpsllq|vpsrlq> $64, %ymm1, %ymm0
    vmovdqa <%ymm1, %ymm0|NEXT(%rdi), %ymm0|NOISE(%rip), %ymm0|%ymm1, NEXT(%rdi)>
    vpxor <%ymm1, %ymm1, %ymm1|%xmm1, %xmm1, %xmm1>
    vpxor <%ymm1|NEXT(%rdi)>, %ymm2, %ymm0
    vpand {SOURCE}, %ymm2, %ymm0 # <mm2=ones|mm1=ones NEXT=ones>
    vpblendd $<0|0x3c|0xc3|0x96|0xff>, <%ymm1|NEXT(%rdi)|NOISE(%rip)>, %ymm2, %ymm0
    vpblendvb %ymm2, <%ymm1|NEXT(%rdi)|NOISE(%rip)>, %ymm0, %ymm0 # mm2=choice
    vpsrad $31, %ymm2, %ymm2; vpshufd $0xf5, %ymm2, %ymm2 # <|mm2=known>
"""
MASKED = "%ymm0{%k1}<|{z}>"
AVX512 = f"""{VECTOR}
    vmovdqa64 <%ymm17, %ymm0|NEXT(%rdi), %ymm17|NOISE(%rip), %ymm0|%ymm17, NEXT(%rdi)>
    vpxord <%ymm17, %ymm17, %ymm17|%xmm17, %xmm17, %xmm17|%xmm1, %xmm1, %xmm1>
    vpxord <%ymm1|NEXT(%rdi)>, %ymm17, %ymm0
    vpandq {SOURCE}, %ymm17, %ymm0 # <mm17=ones|mm1=ones NEXT=ones>
    vpmadd52<l|h>uq <%ymm1|%ymm17|NEXT(%rdi)|NOISE(%rip)>, %ymm17, <%ymm0|%ymm17>
    vpsraq $<0|1|32|63|64|255>, %ymm1, %ymm0
    <vpsllq|vpsrlq|vpsraq|vpsrad> $12, <NEXT(%rdi)|NOISE(%rip)>, %ymm17
    vpternlogq $0xb8, {SOURCE}, %ymm2, %ymm0 # mm2=choice
    <vpblendmq|vpsubq> {SOURCE}, <%ymm2|%ymm0>, {MASKED}
    <vmovdqa64|vpermq $0x39,> <%ymm1|NEXT(%rdi)|NOISE(%rip)>, {MASKED}
    kmovw %eax, %k1 # %rax=known
    mov $0x96, %eax; kmovw %eax, %k7; vpblendmq %ymm1, %ymm2, %ymm0{{%k7}}
    vptestmq %ymm2, %ymm2, %k1; vpblendmq %ymm1, %ymm17, {MASKED} # mm2=known
"""
ONLY_512 = f"    vshufi64x2 $<0x44|0xee|0x4e|0xe4|0x1b>, {SOURCE}, %ymm2, %ymm0"
NEON = """
    <u|s><mull|mlal|mlsl> v0.2d, <v1|v0>.2s, <v17|v1>.2s
    <u|s><mull|mlal|mlsl>2 v0.2d, <v1|v0>.4s, <v17|v1>.4s
    <add|sub|zip1|zip2> v0.2d, <v1|v0>.2d, <v17|v1>.2d
    <add|sub|uzp1|uzp2> v0.4s, <v1|v0>.4s, <v17|v1>.4s
    <shl|ushr|usra> v0.2d, <v1|v0>.2d, <1|29|32|63>
    <ushr|usra> v0.2d, v1.2d, 64
    cmlt v0.2d, v1.2d, 0
    and v0.16b, v1.16b, v2.16b # v2=two_ones
    eor v0.16b, v1.16b, <v2|v1>.16b
    bit v0.16b, v1.16b, v2.16b # v2=two_choices
    tbl v0.16b, {<v1|v0>.16b}, v2.16b # v2=two_indices
    mov <v0.16b, v17.16b|v0.d[0], v17.d[0]>
    ext v0.16b, <v1|v0>.16b, <v17|v1>.16b, 8
    uzp1 v0.4s, v1.4s, v2.4s; sub v0.4s, v0.4s, v17.4s; <s|u>mlal2 v1.2d, v0.4s, v2.4s
    <ldr|str> q17, [x0<|, 16>]
    ADDRESS_OF(x9, NOISE); ldr q0, [x9<|, 48>]
    sub sp, sp, 32; str q1, [sp, 16]; ldr xzr, [sp]; ldr q0, [sp, 16]; add sp, sp, 32
    subs w1, w1, 1 # x1=count
"""
STATEMENTS = """
    const <word|wide> t2 = <|(wide)><a|t1> <+|-|*> <b|t0|UINT64_C(19)>
    const <word|wide> t2 = <a|t0|t1> << <1|63>
    const <word|wide> t2 = t1 << <64|127>
    const <word|wide> t2 = (<word|wide>)(<a|t0|t1> >> <1|63>)
    const <word|wide> t2 = (<word|wide>)(<t0|t1> >> <64|127>)
    const <word|wide> t2 = (word)<a|t0|t1> & <c|UINT64_C(0x7ffffffffffff)> # c=ones
    const <word|wide> t2 = select_word(c, <a, b|t0, t1>) # c=choice
    const <word|wide> t2 = a ^ <b|t1>
    const <word|wide> t2 = top_bit_mask(<a|t1>)
    fe_term e0; fe_copy((fe_term *)&e0.limb[0], (fe_term *)&a); const wide t2 = t1 * e0.limb[0]
"""

# The back end that this CPU must be able to run, and the suite
SUITES = {
    "c": ("portable", lambda folder: Statements(folder, STATEMENTS)),
    "scalar": ("adx", lambda folder: Assembly(folder, SCALAR)),
    "avx2": ("avx2", lambda folder: Assembly(folder, AVX2, lanes=4)),
    "ymm": ("ifma", lambda folder: Assembly(folder, AVX512, lanes=4, is_avx512=True)),
    "zmm": ("ifma", lambda folder: Assembly(folder, AVX512 + ONLY_512, lanes=8, is_avx512=True)),
    "neon": ("portable", lambda folder: ArmAssembly(folder, NEON)),
}
IN_BOCHS = {"ymm-bochs": "ymm", "zmm-bochs": "zmm"}


@pytest.fixture(scope="module")
def suites(tmp_path_factory):
    return cache(lambda name: SUITES[name][1](tmp_path_factory.mktemp(name)))


@pytest.fixture(scope="module")
def in_bochs(suites):
    if "ifma" in available_backends() and not os.environ.get("MONT256_TEST_BOCHS"):
        pytest.skip("only a CPU without IFMA needs Bochs")
    both = list(map(suites, IN_BOCHS.values()))
    return bochs.run([suite.compile("-static") for suite in both], [suite.job for suite in both])


@pytest.fixture(
    scope="module", params=[*SUITES, *(pytest.param(x, marks=pytest.mark.bochs) for x in IN_BOCHS)]
)
def executed(request, suites):
    """A suite, and the lines that its program printed."""
    if request.param in IN_BOCHS:
        suite = suites(IN_BOCHS[request.param])
        status, lines = request.getfixturevalue("in_bochs")[suite.job]
        assert status == 0, lines[-1:]
        return suite, lines
    if (backend := SUITES[request.param][0]) not in available_backends():
        pytest.skip(f"this CPU cannot run {backend}")
    suite = suites(request.param)
    return suite, suite.run()


def test_the_models_agree_with_the_cpu(executed):
    suite, lines = executed
    suite.check(lines)


def with_a_narrow_interval(x, y):
    return Word(x.value - y.value, x.low - y.low, x.high - y.low)


@pytest.mark.parametrize(
    ("owner", "name", "planted", "complaint"),
    [
        (Ledger, "signed", Ledger.unsigned, r"^(%rax|NEXT|mm0|mm17|v0|a|b) is wrong"),
        (Word, "__sub__", with_a_narrow_interval, "an interval is wrong"),
    ],
    ids=["value", "interval"],
)
def test_a_planted_mistake_is_caught(executed, monkeypatch, owner, name, planted, complaint):
    suite, lines = executed
    monkeypatch.setattr(owner, name, planted)
    with pytest.raises(AssertionError, match=complaint):
        suite.check(lines)


@pytest.mark.parametrize("executed", ["scalar"], indirect=True)
@pytest.mark.parametrize("flag", x86.FLAGS)
def test_a_flag_that_is_wrongly_kept_is_caught(executed, monkeypatch, flag):
    suite, lines = executed
    monkeypatch.setattr(x86, "FLAGS", set(x86.FLAGS) - {flag})
    with pytest.raises(AssertionError, match=f"{flag} is wrong"):
        suite.check(lines)


class TestNothingIsLeftOut:
    """These need no CPU, so AVX-512 counts everywhere."""

    METHODS = "execute", "compute", "evaluate"

    def forms(self, listing, functions=""):
        def kind(x):
            if isinstance(x, str):
                return x[:4] if "mm" in x[:4] else "register or symbol"
            return "memory" if isinstance(x, Address) else "number"

        return {
            (x.mnemonic, *map(kind, x.operands), bool(x.mask), x.is_zeroing)
            for name, code in listing.functions.items()
            if name.startswith(functions)
            for x in code.values()
        }

    @pytest.fixture
    def tested(self, suites):
        listings = (suites(name).listing for name in SUITES if name != "c")
        return set().union(*(self.forms(listing, "snippet") for listing in listings))

    def models(self, *modules):
        """Each node of the syntax of the methods that tell instructions or statements apart."""
        for module in modules:
            for node in ast.walk(ast.parse(inspect.getsource(module))):
                if isinstance(node, ast.FunctionDef) and node.name.startswith(self.METHODS):
                    yield from ((module.__file__, x) for x in ast.walk(node))

    @pytest.mark.parametrize(
        ("target", "prime"),
        [
            pytest.param(name, x, marks=[pytest.mark.slow] * (x not in ("m506", "any256")))
            for name, target in TARGETS.items()
            for x in filter(target.serves, MODULI)
            if target.machine
        ],
    )
    def test_every_form_in_the_generated_code(self, tested, tmp_path, target, prime):
        source = tmp_path / "functions.S"
        source.write_text(generated(prime, target)[f"{target}/{prime}.S"])
        untested = self.forms(tools_for(target).assemble(source)) - tested
        # It changes no data. Nor do the stack's instructions, call, ret, nop and endbr64, which
        # the snippets run only to see that data gets through them.
        assert {form[0] for form in untested} in ({"jne"}, {"b.ne"})

    def test_every_mnemonic_of_the_models(self, tested):
        nodes = (node for _, node in self.models(x86, x86_vector, arm, arm_vector))
        firsts = (x.pattern for x in nodes if isinstance(x, ast.match_case))
        firsts = (x.patterns[0] for x in firsts if isinstance(x, ast.MatchSequence))
        accepted = {x.value for y in firsts for x in ast.walk(y) if isinstance(x, ast.Constant)}
        assert accepted - {"movl"} == {form[0] for form in tested} - {"ret"}  # movl is LLVM's mov

    def test_every_line_of_the_models(self, suites):
        lines = {
            (path, node.lineno)
            for path, node in self.models(x86, x86_vector, arm, arm_vector, c)
            if isinstance(node, ast.Expr | ast.Assign | ast.Return)
            and not isinstance(node.value, ast.Constant)
        }
        assert lines

        def trace(frame, *_):
            lines.discard((frame.f_code.co_filename, frame.f_lineno))
            return trace if "machines" in frame.f_code.co_filename else None

        samples = [(suite, dict(suite.trials)) for suite in map(suites, SUITES)]
        previous = sys.gettrace()
        sys.settrace(trace)
        try:
            for suite, sample in samples:
                for index, inputs in sample.items():
                    Trial(suite, index, inputs)
        finally:
            sys.settrace(previous)
        assert not lines
