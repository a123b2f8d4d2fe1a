"""Go through a lesson in Python, as a student who answers and then presses Show me would."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from lindemo.live.blueprint import Blueprint
from lindemo.live.evaluation import Evaluation
from lindemo.live.lesson import Step
from lindemo.live.tree import resolve

if TYPE_CHECKING:
    from lindemo.live.demo import Demo


@dataclass
class Visit:
    """What one step says and marks as right. Each state is a dict for `demo.set(**state)`."""

    step: Step
    text: str
    #: The controls as the step opens, once it is answered, and once its task is solved.
    asked: dict[str, Any]
    answered: dict[str, Any]
    solved: dict[str, Any]
    #: The names of all that is on show as the step opens, and of the controls among them.
    shown: list[str]
    controls: list[str]
    options: list[str] = field(default_factory=list)
    #: The right option's position, or the true (x, y) of a guess.
    answer: int | tuple[float | None, ...] | None = None
    why: str = ""
    #: Whether the task is done before anyone has tried, and after Show me.
    done_at_first: bool | None = None
    done: bool | None = None
    praise: str = ""


def rehearse(demo: "Demo") -> list[Visit]:
    """Return what each step of a demo's lesson would say, without changing the demo.

    >>> from lindemo.live import Demo, Readout, Slider, Step
    >>> side = Slider("side", 0, 10)
    >>> steps = [Step(("The area is ", side**2, "."), set={"side": 3})]
    >>> rehearse(Demo("A square", readouts=[Readout("area", side**2)], steps=steps))[0].text
    'The area is 9.000.'
    """
    plan: Blueprint = demo._plan
    state = {name: control.value for name, control in plan.controls.items()}
    visits = []
    for step, scene in zip(plan.steps, plan.scenes, strict=True):
        visits.append(_visit(plan, step, scene, state))
        state = visits[-1].solved
    return visits


def _visit(plan: Blueprint, step: Step, scene: dict[str, Any], state: dict[str, Any]) -> Visit:
    ask, task = scene["ask"], scene["task"]
    asked = plan.after(scene["set"], state)
    answered = plan.after(ask["set"], asked) if ask else asked
    solved = plan.after(task["solution"], answered) if task else answered
    before, between, after = map(Evaluation, (asked, answered, solved))
    members = [member for member in plan.cast.members if member.key not in scene["hidden"]]
    shown = list(dict.fromkeys(name for member in members for name in member.names))
    controls = [member.spec["control"] for member in members if "control" in member.spec]
    visit = Visit(step, resolve(scene["text"], before), asked, answered, solved, shown, controls)
    if ask:
        visit.why = resolve(ask["why"], between)
        if "options" in ask:
            visit.options = resolve(ask["options"], before)
            visit.answer = int(before(ask["answer"]).item())
        else:
            visit.answer = tuple(None if at is None else before(at).item() for at in ask["truth"])
    if task:
        visit.done_at_first, visit.done = (bool(at(task["done"])) for at in (between, after))
        visit.praise = resolve(task["praise"], after)
    return visit
