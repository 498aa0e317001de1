"""What a campaign rests on besides the game's rules."""

from collections.abc import Iterator

from tsl_sim.errors import listed
from tsl_sim.language.ids import spoken
from tsl_sim.present.wording import counted
from tsl_sim.scenario.schedule import Schedule
from tsl_sim.studies.assumptions import assumptions

_AFTER_FIVE = {
    "carry_on": "After five Advances a PC takes the last one on the list, and later ones change nothing.",
    "switch": "A PC's sixth Advance switches her playbook, once.",
    "retire": "A PC's sixth Advance retires her, and her player brings a new PC of her playbook.",
}


def campaign_assumptions(schedule: Schedule) -> Iterator[str]:
    campaign = schedule.campaign
    questions = ", ".join(f"{spoken(name)} {chance:.0%}" for name, chance in campaign.end_of_session.items())
    yield f"Every session plays the file's scenes. End of Session is assumed to give XP this often: {questions}."
    yield (
        f"As a scene ends, a standing PC with a Condition is assumed to act out and clear one "
        f"{campaign.act_out:.0%} of the time."
    )
    yield from _foes(schedule)
    if breaks := [
        f'"{staged.name}"' for staged, scene in zip(schedule.scenes, campaign.scenes, strict=True) if scene.break_after
    ]:
        yield f"The questions are also asked after {listed(breaks)}, and each gives its XP once, as soon as it can."
    yield (
        f"An Advance costs {schedule.advance_cost} XP and is taken as a scene or session ends, by this habit: "
        f"{', '.join(map(spoken, campaign.advances))}. {_AFTER_FIVE[campaign.after_five]}"
    )
    if campaign.sessions == 1 and not campaign.xp_per_advance:
        taken_for = "a one-shot" if campaign.one_shot else "one session of a longer game"
        yield f'This is played as {taken_for}, which sets the cost of an Advance; "one_shot" says which it is.'
    for name, count in schedule.past_advances.items():
        if count:
            yield f"{name} has taken {counted(count, 'Advance')} already. Only those still to come are counted here."
    if any(
        scene.rulings.rest_ends_when_nothing_helps and scene.file.endings and not scene.foes
        for scene in schedule.scenes
    ):
        yield "In a scene with no foe, an ending that waits for Conditions to clear does not wait for locked ones."
    yield "The lines below describe the first scene; another may set its own habits and length."
    yield from assumptions(schedule.scenes[0])


def _foes(schedule: Schedule) -> Iterator[str]:
    foes = dict.fromkeys(foe.name for scene in schedule.scenes for foe in scene.foes)
    hurt = [name for name in foes if name in schedule.keeping_conditions]
    if recurring := [name for name in foes if name in schedule.recurring]:
        yield f"Strings held by and on {listed(recurring)} last from scene to scene. Any other foe is new each time."
    but = f", but {listed(hurt)} may come back hurt" if hurt else ""
    yield f"Foes start each scene with no Conditions from the last{but}."
