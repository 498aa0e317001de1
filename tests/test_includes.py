import pytest

from tsl_sim import InputError, limits
from tsl_sim.scenario.loading import load

SCENE = "party: [Ash]\nfoes: [Countess]\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files under a folder that holds the current one, "here"."""
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


def refusal(source):
    with pytest.raises(InputError) as caught:
        load(source)
    return caught.value.problems[0]


def test_later_files_win_entry_by_entry(write):
    write(
        "here/house.yaml",
        """
        max_turns: 7
        foes: [Goon, Other Goon]
        moves: {jab: {do: [mark_xp]}, feint: {do: [mark_xp]}}
        rulings: {defeated_foe_picks: false}
        gm: {generic_strings: 9, spend_strings: never, choices: {down_beat: [stagger], fight: [seize]}}
        """,
    )
    scene = load(
        write(
            "here/scene.yaml",
            f"include: house.yaml\n{SCENE}moves: {{jab: {{do: [forward]}}}}\nrulings: {{defeated_foe_reacts: true}}\n"
            "gm: {spend_strings: to_worsen, choices: {fight: [gain_string]}}",
        )
    )
    assert (scene.name, scene.file.max_turns) == ("scene", 7)
    assert [foe.name for foe in scene.foes] == ["Countess"]
    assert [scene.moves[name].do[0].word for name in ("jab", "feint")] == ["forward", "mark_xp"]
    assert (scene.rulings.defeated_foe_picks, scene.rulings.defeated_foe_reacts) == (False, True)
    assert (scene.gm.generic_strings, scene.gm.spend_strings) == (9, "to_worsen")
    assert (scene.gm.choices["down_beat"], scene.gm.choices["fight"]) == (("stagger",), ("gain_string",))
    assert [path.name for path in scene.paths] == ["house.yaml", "scene.yaml"]


def test_files_refer_to_each_other_and_are_written_out_as_one(write):
    pcs = write("here/parts/pcs.yaml", "include: moves.yaml\nparty: [{name: Ash, moves: jab, strings_on: {Vex: 1}}]")
    write("here/parts/moves.yaml", "moves: {jab: {do: [mark_xp]}}")
    scene = load(write("here/scene.yaml", "include: [parts/pcs.yaml, parts/moves.yaml]\nfoes: [Vex]"))
    assert len(scene.paths) == 3
    pcs.unlink()
    again = load(scene.written())
    assert (again.party[0].moves, again.party[0].strings_on) == (("jab",), {"Vex": 1})


@pytest.mark.parametrize(
    ("included", "line", "words"),
    [
        ("# PCs\nparty:\n  - name: Ash\n    stats: {darring: 1}\n", 4, 'did you mean "daring"'),
        ("party:\n  - name: Ash\n  - name: ash\n", 3, "two characters"),
        ("about: x\ninclude:\n  - gone.yaml\n", 3, 'no file "gone.yaml"'),
        ("", None, "empty"),
    ],
)
def test_a_mistake_names_the_included_file_and_its_line(write, included, line, words):
    path = write("here/pcs.yaml", included)
    problem = refusal(write("here/scene.yaml", "include: pcs.yaml\nfoes: [Vex]\nparty:"))
    assert (problem.file, problem.line) == (str(path.resolve()), line)
    assert words in problem.message


def test_nothing_may_refer_to_a_character_who_was_replaced(write):
    write("here/old.yaml", "party: [{name: Old, strings_on: {Goon: 1}}]\nfoes: [{name: Goon, strings_on: {Old: 1}}]")
    assert 'character "Old"' in refusal(write("here/a.yaml", "include: old.yaml\nparty: [Ash]")).message
    assert [pc.name for pc in load(write("here/b.yaml", f"include: old.yaml\n{SCENE}")).party] == ["Ash"]


@pytest.mark.parametrize("names", ["a", "ab", "abc"])
def test_a_cycle_is_refused(write, names):
    for name, following in zip(names, names[1:] + names[0], strict=True):
        write(f"here/{name}.yaml", f"include: ./{following}.yaml")
    problem = refusal("a.yaml")
    assert "includes itself" in problem.message
    assert problem.file.endswith(f"{names[-1]}.yaml")


def test_the_limit_counts_each_file_once(write):
    names = [write(f"here/{n}.yaml", f"max_turns: {n}").name for n in range(limits.INCLUDES + 1)]
    assert load({"include": [*names[:-1], names[0]]}).file.max_turns == limits.INCLUDES - 1
    assert f"limit of {limits.INCLUDES}" in refusal({"include": names}).message


def test_the_limit_ends_a_long_chain(write):
    for n in range(limits.INCLUDES + 2):
        write(f"here/{n}.yaml", f"include: {n + 1}.yaml")
    assert f"limit of {limits.INCLUDES}" in refusal("0.yaml").message


@pytest.mark.parametrize(("key", "suffix"), [("include", ".yaml"), ("party", ".csv")])
@pytest.mark.parametrize("way", ["up", "absolute", "linked file", "linked folder", "like-named folder", "missing"])
def test_a_file_cannot_reach_outside(write, tmp_path, key, suffix, way):
    private = write(f"gift-private/diary{suffix}", "about: x" if key == "include" else "Name,Daring\nAsh,1")
    write("gift/inner/x", "")
    (tmp_path / f"gift/link{suffix}").symlink_to(private)
    (tmp_path / "gift/door").symlink_to(private.parent)
    name = {
        "up": f"inner/../../gift-private/diary{suffix}",
        "absolute": str(private),
        "linked file": f"link{suffix}",
        "linked folder": f"door/diary{suffix}",
        "like-named folder": f"../gift-private/diary{suffix}",
        "missing": f"../gift-private/none{suffix}",  # told the same, so that it learns nothing
    }[way]
    problem = refusal(write("gift/scene.yaml", f'about: x\n{key}: "{name}"'))
    assert "lies outside" in problem.message
    assert problem.line == 2
    write("gift/inner/part.yaml", f'{key}: "{name if way == "absolute" else "../" + name}"')
    assert "lies outside" in refusal(write("gift/scene.yaml", "include: inner/part.yaml")).message


def test_a_file_reaches_its_own_folder_and_the_current_one(write):
    write("here/house.yaml", "max_turns: 7")
    write("gift/inner/foes.yaml", "include: ../pcs.yaml\nfoes: [Vex]")
    write("gift/pcs.yaml", "party: [Ash]")
    scene = load(write("gift/scene.yaml", "include: [../here/house.yaml, inner/foes.yaml]"))
    assert (scene.file.max_turns, scene.party[0].name, scene.foes[0].name) == (7, "Ash", "Vex")


@pytest.mark.parametrize("name", ['"a\\0b"', ".", "x" * 5000, "loop.yaml", "{a: b}", '"\\ud800"'])
def test_an_odd_name_is_a_clear_error(write, tmp_path, name):
    (tmp_path / "here/loop.yaml").symlink_to("loop.yaml")
    assert refusal(write("here/scene.yaml", f"include: {name}")).line == 1
