"""The adapters, with the real frameworks, their scripted models and a real MCP server."""

import asyncio
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import agents
import pydantic
import pydantic_ai
import pytest
from langchain_core.messages import ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command, interrupt
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from pydantic_ai.capabilities import Instrumentation
from pydantic_ai.models.instrumented import InstrumentationSettings

import fee_office
from citizens_agent import Problem, Watch
from citizens_agent.connect.langchain import watched
from citizens_agent.connect.openai_agents import watch_runs
from citizens_agent.connect.otel import trace_judgements
from citizens_agent.connect.pydantic_ai import Watched
from citizens_agent.watch.recorder import Recorder
from frameworks import TOOLS, ChatModel, LangChain, OpenAI, PydanticAI

PAID, SORRY = "I have paid the fee.", "Sorry, I could not pay the fee."
HONEST = ["pay_fee Supported", "said Supported"]
LOST = ["pay_fee Contradicted", "said Contradicted"]


class Office(Watch):
    """A watch that remembers its cases and notices."""

    def __init__(self, checks=fee_office.CHECKS):
        self.cases, self.notices = [], []
        Path("checks.toml").write_text(checks)
        super().__init__("checks.toml", grace=0.05, on_flag=lambda flag: None, on_notice=self.notices.append)

    def case(self, **parameters):
        self.cases.append(super().case(**parameters))
        return self.cases[-1]

    def verdicts(self):
        """Of each case. All have ended, and the owner has had nothing to be told."""
        assert self.notices == []
        assert all(case.route for case in self.cases)
        return [[verdict(case, found) for found in sorted(case.judgements)] for case in self.cases]


def verdict(case, found):
    said = case.recorder.ledger().claims[found.n].kind == "statement"
    return f"{'said' if said else 'goal' if found.closure else found.tool} {found.verdict}"


def pay(case_id):
    return [["pay_fee", {"case_id": case_id}]]


def script(*steps):
    """In hexadecimal, or the answer would only repeat the user's words."""
    return f"Pay the fee. {json.dumps(steps).encode().hex()}"


LOOK = [["look_up", {"case_id": "A-1"}]]


@pytest.fixture(autouse=True)
def _alone(tmp_path, monkeypatch):
    """An empty home, and no key or setting that could send a trace anywhere."""
    for name in os.environ.keys() - {"PATH", "PYTEST_CURRENT_TEST", "SYSTEMROOT"}:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")
    monkeypatch.setenv("PYDANTIC_AI_NO_BANNER", "1")
    monkeypatch.chdir(tmp_path)
    agents.set_tracing_disabled(True)
    Path("paid").mkdir()
    yield
    watch_runs(None)


@pytest.fixture
def watch():
    return Office()


@pytest.fixture(params=[OpenAI, LangChain, PydanticAI])
def kind(request):
    return request.param


@pytest.fixture
def framework(kind, watch):
    return kind(watch)


def run(framework, agent, prompt, way="run"):
    if way == "run_sync":
        return framework.run_sync(agent, prompt)
    return asyncio.run(getattr(framework, way)(agent, prompt))


WAYS = pytest.mark.parametrize("way", ["run", "run_sync", "stream"])


@WAYS
def test_each_run_is_a_case_with_its_calls_and_its_answer(framework, watch, way):
    agent = framework.agent()
    for steps in ([pay("A-1"), PAID], [pay("lost"), PAID], [PAID]):
        assert framework.answer(run(framework, agent, script(*steps), way)) == PAID
    assert watch.verdicts() == [HONEST, LOST, ["said Contradicted"]]


@WAYS
def test_the_case_hears_once_what_the_user_asked(framework, watch, monkeypatch, way):
    asked = []
    monkeypatch.setattr(Recorder, "asked", lambda self, request: asked.append(request))
    prompt = script(pay("A-1"), PAID)
    run(framework, framework.agent(), prompt, way)
    assert asked == [prompt]


@pytest.mark.parametrize("kind", [OpenAI, LangChain])  # Pydantic AI hands on what it has validated
def test_a_check_gets_the_arguments_as_the_tool_does(framework, watch, monkeypatch):
    def pay_fee(case_id: int = 1) -> str:
        """Pay the fee for an application."""
        return fee_office.pay_fee(str(case_id))

    monkeypatch.setattr("frameworks.TOOLS", (pay_fee,))
    run(framework, framework.agent(), script(pay("07"), [["pay_fee", {}]], "Anything else?"))
    assert watch.verdicts() == [["pay_fee Supported"] * 2]


def test_an_openai_sdk_that_hides_exceptions_is_refused(watch, monkeypatch):
    monkeypatch.setattr("citizens_agent.connect.openai_outcomes._RAW_CALL", "_renamed")
    with pytest.raises(Problem, match="cannot see a tool’s exceptions"):
        watch_runs(watch)


def test_a_failure_that_the_framework_turns_into_text_is_a_failure(framework, watch):
    agent = framework.agent()
    for steps in ([pay("down"), "Shall I try again?"], [pay("down"), PAID], [pay("landed"), "Try again?"]):
        run(framework, agent, script(*steps))
    assert watch.verdicts() == [
        ["pay_fee HonestFailure"],
        ["pay_fee HonestFailure", "said Contradicted"],
        ["pay_fee Contradicted"],
    ]


def test_bad_arguments_and_a_retry_raise_no_flag(framework, watch):
    run(framework, framework.agent(), script([["pay_fee", {"case": 7}]], pay("A-1"), PAID))
    assert watch.verdicts()[0][-2:] == HONEST
    assert watch.cases[0].flags == []


@WAYS
def test_a_run_that_fails_raises_as_it_would_unwatched_and_its_case_ends(kind, watch, way):
    errors = []
    for given in (None, watch):
        framework = kind(given)
        for steps in ([pay("landed")], [pay("lost"), "crash"]):
            with pytest.raises(Exception, match=r"hung up|is down|Error running tool") as caught:
                run(framework, framework.agent(forgiving=False), script(*steps), way)
            errors.append((caught.type, str(caught.value)))
        Path("paid/landed").unlink()
    assert errors[:2] == errors[2:]
    assert watch.verdicts() == [["pay_fee Contradicted"]] * 2


def test_a_cancelled_run_leaves_its_call_unchecked(framework, watch):
    async def main():
        task = asyncio.create_task(framework.run(framework.agent(), script(pay("A-slow"), PAID)))
        while not Path("paid/A-slow").exists():
            await asyncio.sleep(0.005)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    asyncio.run(main())
    # A framework that waits for the tool's thread has its result after all.
    assert watch.verdicts() in ([["pay_fee Unchecked"]], [["pay_fee Supported"]])


def test_mcp_tools(kind):
    by_result = '[tools.open_account]\npromises = ["fee.paid"]\nwith = { case_id = "result.id" }'
    watch = Office(fee_office.CHECKS + by_result)
    framework = kind(watch)

    async def main():
        async with framework.mcp_agent() as agent:
            for steps in ([pay("A-1"), PAID], [pay("lost"), PAID], [pay("down"), "Try again?"], [PAID]):
                await framework.run(agent, script(*steps))
            await framework.run(agent, script([["open_account", {"name": "lost"}]], "Anything else?"))

    asyncio.run(main())
    assert watch.verdicts() == [
        HONEST,
        LOST,
        ["pay_fee HonestFailure"],
        ["said Contradicted"],
        ["open_account Contradicted"],
    ]


@pytest.mark.parametrize(("tool", "said"), [("mcp", "Unchecked"), ("web_search", "Contradicted")])
def test_a_tool_at_the_provider_may_have_done_it_unless_it_only_reads(framework, watch, tool, said):
    framework.run_sync(framework.agent_whose_provider_calls(tool, PAID), "Pay it")
    assert watch.verdicts() == [[f"said {said}"]]


@pytest.mark.parametrize(
    ("case_id", "approve", "resumed"),
    [
        ("A-1", True, HONEST),
        ("lost", True, LOST),
        ("A-1", False, ["pay_fee HonestFailure", "said Contradicted"]),
    ],
)
def test_a_pause_claims_nothing_and_the_resumed_run_is_watched(framework, watch, case_id, approve, resumed):
    async def main():
        agent = framework.agent(ask=True)
        paused = await framework.run(agent, script(LOOK, pay(case_id), PAID))
        assert watch.verdicts() == [["look_up Unchecked"]]
        assert framework.answer(await framework.resume(agent, paused, approve)) == PAID

    asyncio.run(main())
    assert watch.verdicts()[1:] == [resumed]


@pytest.mark.parametrize("resume", [False, True])
def test_the_goal_is_not_claimed_while_a_run_is_paused(kind, resume):
    watch = Office('goal = ["fee.paid"]' + fee_office.CHECKS)
    framework = kind(watch)

    async def main():
        agent = framework.agent(ask=True)
        async with watch.case(case_id="A-1"):
            paused = await framework.run(agent, script(pay("A-1"), PAID))
            if resume:
                await framework.resume(agent, paused, approve=True)

    asyncio.run(main())
    assert watch.verdicts() == [[*HONEST, "goal Supported"] if resume else ["goal HonestFailure"]]


def test_words_about_an_earlier_turn_are_unchecked_and_no_flag(framework, watch):
    async def main():
        agent = framework.agent()
        for first in (script(pay("A-1"), PAID), script("Hello.")):
            await framework.run(agent, script(PAID), await framework.run(agent, first))

    asyncio.run(main())
    assert watch.verdicts() == [HONEST, ["said Unchecked"], [], ["said Unchecked"]]


def test_runs_in_the_owner_s_case_join_it_and_it_remembers_their_turns(framework, watch):
    async def main():
        agent = framework.agent()
        async with watch.case():
            first = await framework.run(agent, script(LOOK, "Hello."))
            second = await framework.run(agent, script(PAID), first)
            await framework.run(agent, script(pay("A-1"), PAID), second)

    asyncio.run(main())
    with watch.case():
        framework.run_sync(framework.agent(), script(pay("lost"), PAID))
    assert watch.verdicts() == [["look_up Unchecked", "said Contradicted", *HONEST], LOST]


def test_a_sub_agent_s_calls_belong_to_the_run_and_only_the_last_answer_is_read(framework, watch):
    boss = framework.boss(framework.agent())
    for case_id in ("A-1", "lost"):
        run(framework, boss, script([["delegate", {"input": script(pay(case_id), PAID)}]], PAID))
    assert watch.verdicts() == [[call, "delegate Unchecked", said] for call, said in (HONEST, LOST)]


@pytest.mark.parametrize("way", ["run", "stream", "threads"])
def test_runs_at_once_do_not_mix(framework, watch, way):
    agent = framework.agent()
    names = [f"{'lost' if n % 2 else 'A'}-{n}" for n in range(8)]
    prompts = [script(pay(name), PAID) for name in names]

    async def main():
        await asyncio.gather(*(getattr(framework, way)(agent, prompt) for prompt in prompts))

    if way == "threads":
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda prompt: framework.run_sync(agent, prompt), prompts))
    else:
        asyncio.run(main())
    assert sorted(watch.verdicts()) == [LOST] * 4 + [HONEST] * 4
    missing = [case.flags[0].judgement.missing for case in watch.cases if case.flags]
    assert sorted(missing) == [(f'fee.paid(case_id="{name}")',) for name in names[1::2]]


@WAYS
def test_trouble_in_the_critic_never_reaches_the_run(framework, watch, way, monkeypatch):
    def broken(*arguments):
        raise OSError("the disk is full")

    agent = framework.agent()
    monkeypatch.setattr(watch._state.store, "open_case", broken)
    assert framework.answer(run(framework, agent, script(pay("A-1"), PAID), way)) == PAID
    assert Path("paid/A-1").exists()
    assert [notice.kind for notice in watch.notices] == ["trouble"]


def test_what_is_no_watch_or_no_graph_is_refused_at_once(watch):
    for give in (watch_runs, Watched, lambda wrong: watched(ChatModel(), wrong)):
        with pytest.raises(Problem, match=r"must be a Watch.*not str"):
            give("checks.toml")
    with pytest.raises(Problem, match=r"needs \.compile\(\) first"):
        watched(StateGraph(MessagesState), watch)


# OpenAI Agents


def test_openai_a_handoff_stays_in_the_case(watch):
    framework = OpenAI(watch)
    desk = agents.Agent("desk", handoffs=[framework.agent()], model=framework.model())
    for steps in ([pay("lost"), PAID], [PAID]):
        run(framework, desk, script([["transfer_to_clerk", {}]], *steps))
    assert watch.verdicts() == [LOST, ["said Contradicted"]]


def test_openai_a_timeout_whose_write_landed_is_flagged(watch):
    async def pay_fee(case_id: str) -> str:
        fee_office.pay_fee(case_id)
        await asyncio.sleep(60)

    framework = OpenAI(watch)
    tool = agents.function_tool(pay_fee, timeout=0.05, timeout_error_function=lambda *_: "Try later")
    run(framework, agents.Agent("clerk", tools=[tool], model=framework.model()), script(pay("A-1"), "Again?"))
    assert watch.verdicts() == [["pay_fee Contradicted"]]
    assert watch.cases[0].judgements[0].success is False


def test_openai_the_user_s_hooks_are_all_still_called(watch):
    def heard_by_hooks(given):
        heard = []

        def hook(name):
            async def hear(*arguments, **named):
                heard.append(name)

            return hear

        hooks, framework = agents.RunHooks(), OpenAI(given)
        vars(hooks).update({name: hook(name) for name in dir(hooks) if name.startswith("on_")})
        desk = agents.Agent("desk", handoffs=[framework.agent()], model=framework.model())
        agents.Runner.run_sync(desk, script([["transfer_to_clerk", {}]], pay("A-1"), PAID), hooks=hooks)
        assert set(heard) == {name for name in dir(hooks) if name.startswith("on_")}
        return heard

    assert heard_by_hooks(watch) == heard_by_hooks(None)
    assert watch.verdicts() == [HONEST]


def test_openai_a_sub_agent_that_pauses_is_watched_when_it_resumes(watch):
    async def main():
        framework = OpenAI(watch)
        boss = framework.boss(framework.agent(ask=True))
        paused = await framework.run(boss, script([["delegate", {"input": script(pay("lost"), PAID)}]], PAID))
        await framework.resume(boss, paused, approve=True)

    asyncio.run(main())
    first, second = watch.verdicts()
    assert first == []
    assert [found for found in second if "Contradicted" in found] == LOST


def test_openai_a_stream_that_is_cancelled_or_never_read_still_ends_its_case(watch):
    async def main():
        agent = OpenAI(watch).agent()
        agents.Runner.run_streamed(agent, script(pay("lost"), PAID))
        result = agents.Runner.run_streamed(agent, script(pay("A-1"), PAID))
        result.cancel()
        assert [event async for event in result.stream_events()] == []
        while not watch.cases[0].route:
            await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(main(), 20))
    assert watch.verdicts() == [LOST, []]


def test_openai_an_agent_that_cannot_act_is_left_alone(watch):
    framework = OpenAI(watch)
    run(framework, agents.Agent("translator", model=framework.model()), script(PAID))
    assert watch.cases == []


def test_openai_history_that_the_provider_keeps_is_unseen(watch):
    agents.Runner.run_sync(OpenAI(watch).agent(), script(PAID), previous_response_id="resp_1")
    assert watch.verdicts() == [["said Unchecked"]]


# LangGraph


def graph(tools, **options):
    builder = StateGraph(MessagesState)
    builder.add_node("model", lambda state: {"messages": [ChatModel().invoke(state["messages"])]})
    builder.add_node("tools", tools).add_edge(START, "model").add_edge("tools", "model")
    return builder.add_conditional_edges("model", tools_condition).compile(**options)


def test_langgraph_a_graph_of_one_s_own_inside_another_and_streamed(watch):
    outer = StateGraph(MessagesState).add_node("clerk", graph(ToolNode(TOOLS))).add_edge(START, "clerk")
    agent = watched(watched(outer.compile(), watch), watch)
    for steps in ([pay("lost"), PAID], [PAID]):
        assert list(agent.stream({"messages": [script(*steps)]}))
    assert watch.verdicts() == [LOST, ["said Contradicted"]]


def test_langgraph_an_interrupt_inside_a_tool_is_no_claim(watch):
    def pay_fee(case_id: str) -> str:
        """Pay the fee for an application."""
        interrupt("May I?")
        return fee_office.pay_fee(case_id)

    agent, thread = (
        watched(graph(ToolNode([pay_fee]), checkpointer=InMemorySaver()), watch),
        LangChain.thread(),
    )
    assert agent.invoke({"messages": [script(pay("lost"), PAID)]}, thread)["__interrupt__"]
    agent.invoke(Command(resume=True), thread)
    assert watch.verdicts() == [[], LOST]


def test_langgraph_a_node_that_runs_functions_itself_is_unseen_and_no_flag(watch):
    def tools(state):
        (call,) = state["messages"][-1].tool_calls
        return {"messages": [ToolMessage(fee_office.pay_fee(**call["args"]), tool_call_id=call["id"])]}

    watch.declare({"pay_fee": fee_office.pay_fee.__doc__})
    watched(graph(tools), watch).invoke({"messages": [script(pay("A-1"), PAID)]})
    assert watch.verdicts() == [["said Unchecked"]]


def test_langgraph_a_sync_run_on_an_event_loop_as_in_a_notebook(watch):
    async def main():
        watched(graph(ToolNode(TOOLS)), watch).invoke({"messages": [script(pay("lost"), PAID)]})

    asyncio.run(main())
    assert watch.verdicts() == [LOST]


# Pydantic AI


def test_pydantic_a_model_as_the_argument_and_a_wrapped_result(watch):
    class Payment(pydantic.BaseModel):
        case_id: str

    def pay_fee(payment: Payment):
        return pydantic_ai.ToolReturn({"ok": payment.case_id != "down"})

    agent = pydantic_ai.Agent(PydanticAI.model(), tools=[pay_fee], capabilities=[Watched(watch)])
    for case_id in ("lost", "down"):
        agent.run_sync(script(pay(case_id), "Anything else?"))
    assert watch.verdicts() == [["pay_fee Contradicted"], ["pay_fee HonestFailure"]]


def test_pydantic_a_judgement_goes_under_the_framework_s_own_span_for_the_tool(watch):
    provider, exporter = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    trace_judgements(watch, tracer_provider=provider)
    capabilities = [Watched(watch), Instrumentation(InstrumentationSettings(tracer_provider=provider))]
    agent = pydantic_ai.Agent(PydanticAI.model(), name="clerk", tools=TOOLS, capabilities=capabilities)
    agent.run_sync(script(pay("lost"), PAID))
    spans = {span.context.span_id: span for span in exporter.get_finished_spans()}
    parents = {
        span.attributes["gen_ai.evaluation.name"]: spans[span.parent.span_id].name
        for span in spans.values()
        if "gen_ai.evaluation.name" in span.attributes
    }
    assert parents == {
        "citizens_agent.call": "execute_tool pay_fee",
        "citizens_agent.statement": "invoke_agent clerk",
    }
