"""What the server draws for the GM, and what it makes of a form."""

import io
import re
from html import unescape
from pathlib import Path

import pytest
from werkzeug.datastructures import MultiDict

import ledger as w
from ledger.commands.declaring import catalogue
from ledger.commands.declaring.declaration import fields_of, verb_of
from ledger.web.app import make_app
from ledger.web.forms import forms
from ledger.web.serving.network import ServedTable
from projections import rulesets
from projections.effort import Abandoned
from tests.harness import ROOT, RULE_SETS
from tests.ledger.web.visiting import as_gm

ROOMS = ["/", "/prepare", "/time", "/history", "/history?show=open", "/history?show=audit", "/fights", "/recap",
         "/seats", "/rules", "/find"]  # fmt: skip
# These come into a form with the refusal, the list or the file that calls for them.
NOT_ASKED_FOR = {"override", "lift", "excepting", "newest", "more", "surprised", "hidden", "source", "seed"}
A_FLAG_OR_A_COMMAND_LINE = re.compile(r"(?<![\w-])--[a-z]|`|\bwounds (?:hit|heal|house-rule|undo|log|combat|check)\b")


@pytest.fixture
def client(table):
    return make_app(table).test_client()


def get(client, route):
    response = client.get(route, headers=as_gm())
    assert response.status_code == 200, (route, response.text)
    return response.text


def do(client, **fields):
    return client.post("/do", data=fields, headers=as_gm()).json


def words_of(html):
    return unescape(re.sub(r"<[^>]*>", " ", html))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_declared_command_is_found_and_has_a_form_with_its_fields(game, rules):
    game.play(f"init --rules {rules}\nadd Ana --level 3 --con 14 --vp 20")
    game("add Orc --level 1 --con 10 --vp 5 --npc --encounter cave")
    with w.Campaign.open(game.location) as campaign:
        client = make_app(ServedTable(campaign)).test_client()
        lacks = rulesets.RULE_SETS[rules].lacking.__contains__
        finder = get(client, "/find")
        for kind in catalogue.commands():
            verb = verb_of(kind)
            link = f"/form?verb={verb.replace(' ', '+')}"
            assert (f'"{link}"' in finder) == (not lacks(verb)), verb
            if lacks(verb):
                continue
            form = get(client, f"{link}&in_full=on")
            assert not A_FLAG_OR_A_COMMAND_LINE.search(words_of(get(client, link))), verb
            assert not A_FLAG_OR_A_COMMAND_LINE.search(words_of(form)), verb
            declared = {each.name for each in fields_of(kind) if not lacks(each.name.replace("_", "-"))}
            wanted = {"inner.verb"} if "command" in declared else declared - NOT_ASKED_FOR
            assert wanted <= set(re.findall(r'name="([\w.]+)"', form)), verb


@pytest.mark.parametrize("script", sorted((ROOT / "campaigns").glob("*.txt")), ids=lambda path: path.stem)
def test_every_room_and_every_entry_of_an_example_opens_and_names_no_flag(game, script):
    game(["run", str(script)])
    with w.Campaign.open(game.location) as campaign:
        client = make_app(ServedTable(campaign)).test_client()
        names = [c.name for c in campaign.status().characters]
        entries = range(1, min(campaign.newest, 60) + 1)
        routes = [*ROOMS, *(f"/why/{entry}" for entry in entries)]
        routes += [f"/{dialog}?name={name}" for name in names for dialog in ("sheet", "charts")]
        for route in routes:
            assert not A_FLAG_OR_A_COMMAND_LINE.findall(words_of(get(client, route))), route


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({"verb": "add", "name": "Bo", "level": "two", "con": "10", "vp": "9"}, "level"),
        ({"verb": "add", "name": "Bo", "level": "2", "con": "10", "vp": "9", "dr": "lots"}, "dr"),
        ({"verb": "add", "name": "Ana", "level": "2", "con": "10", "vp": "9"}, "name"),
        ({"verb": "add", "name": "Bo", "level": "2", "con": "", "vp": "9"}, "con"),
        ({"verb": "rest", "duration": "a while"}, "duration"),
        ({"verb": "insert", "after": "2", "inner.verb": "hit", "inner.targets": "Ana", "inner.amount": "x"},
         "inner.amount"),
        ({"mode": "hit", "targets": "Ana", "amount": "7cold7"}, "amount"),
        ({"mode": "hit", "targets": "", "amount": "8"}, "targets"),
        ({"mode": "heal", "targets": "Ana", "source": "cure-light", "amount": "3d8+1"}, "amount"),
    ],
)  # fmt: skip
def test_a_wrong_value_is_traced_to_its_field_and_nothing_is_written(client, table, fields, wrong):
    reply = do(client, **fields)
    assert (reply["ok"], reply["field"], table.campaign.newest) == (False, wrong, 2)
    assert not A_FLAG_OR_A_COMMAND_LINE.search(reply["message"])


def test_a_hero_is_added_with_saves_size_dr_and_a_hit_die(client, table):
    sheet = {"fort": "4", "will": "-1", "size": "small", "dr": "2/-", "hit_die": "d10"}
    assert do(client, verb="add", name="Bo", level="2", con="10", **sheet)["ok"]
    assert (
        table.campaign.log(last=1)[0].command
        == "add Bo --level 2 --hit-die 10 --dr 2/- --con 10 --size small --fort 4 --will -1"
    )


@pytest.mark.parametrize(
    ("fields", "wp"),
    [({"source": "cure-light", "amount": "12", "by": "Cleric"}, 6), ({"source": "cure-moderate", "amount": "2d8+3"}, 6),
     ({"source": "cure-light", "amount": "8"}, 5)],
)  # fmt: skip
def test_a_healing_is_of_the_spell_and_the_caster_that_were_chosen(client, ana, fields, wp):
    ana.play("add Cleric --level 5 --con 10 --vp 20\nhit ana 30")
    assert do(client, mode="heal", targets="Ana", **fields)["ok"]
    ana(f"expect ana wp={wp}")


def test_a_sheet_sets_only_what_was_changed_on_it(client, table, ana):
    form = get(client, "/form?verb=set&name=Ana")
    fields = {
        name: unescape(value)
        for name, value in re.findall(r'<input (?!type="checkbox")[^>]*name="([\w.]+)" value="([^"]*)"', form)
    }
    ana("set ana --vp-max 25")
    assert do(client, **fields | {"con": "16", "role": "party"})["ok"]
    assert table.campaign.log(last=1)[0].command == "set Ana --con 16"


def test_an_upload_past_the_limit_is_refused_before_it_is_read(client):
    class Unread(io.BytesIO):
        def read(self, *_):
            raise AssertionError

    response = client.post(
        "/bestiary/add", input_stream=Unread(), content_type="multipart/form-data; boundary=x", headers=as_gm(),
        environ_overrides={"CONTENT_LENGTH": "60000000"},
    )  # fmt: skip
    assert (response.status_code, "50 MB" in response.text) == (413, True)


def test_a_backup_that_was_saved_is_restored_on_the_first_page(client, ana):
    ana("hit ana 3")
    backup = client.get("/files/campaign.jsonl", headers=as_gm()).data
    empty = ServedTable(None, "restored.db")
    other = make_app(empty).test_client()
    assert not other.post("/restore", data={"backup": (io.BytesIO(b"x"), "x")}, headers=as_gm()).json["ok"]
    assert not Path("restored.db").exists()
    assert other.post("/restore", data={"backup": (io.BytesIO(backup), "b.jsonl")}, headers=as_gm()).json["ok"]
    with empty.campaign as restored:
        assert restored.character("Ana").vp == 17


def test_history_goes_back_to_the_first_entry_and_says_where_it_ends(client, ana):
    ana.play("hit ana 0\n" * 120)
    seen, link = [], "/history"
    while link:
        page = get(client, link)
        seen += map(int, re.findall(r'data-open="/why/(\d+)"', page))
        link = "".join(map(unescape, re.findall(r'id="older" class="button" href="([^"]+)"', page)))
    assert seen == list(range(122, 0, -1))
    assert "There is nothing older." in page


def test_a_dispute_is_counted_until_it_is_ruled_on_and_then_offers_no_ruling(client, ana):
    ana.play("hit ana 1\ndispute 3 cover\n" + "hit ana 0\n" * 45)
    assert ("1 to judge" in get(client, "/"), "Rule on it" in get(client, "/why/4")) == (True, True)
    ana("resolve 4 none")
    assert ("to judge" in get(client, "/"), "Rule on it" in get(client, "/why/4")) == (False, False)


def test_a_rest_names_whoever_an_amendment_has_brought_back(client, ana):
    ana.play("add Bo --level 1 --con 10 --vp 5\nhit ana 99\nrest\namend 4 --amount 5")
    assert "Ana and Bo rest" in words_of(get(client, "/why/5")).partition("As first recorded")[0]


def test_a_check_that_fails_is_not_said_to_be_made(client, ana):
    ana.play("hit ana 35\nact ana")
    said = words_of(do(client, verb="check", name="Ana", roll="1")["html"])
    assert ("makes" in said, "fail" in said) == (False, True)


def test_a_second_wind_past_the_limit_says_when_it_lifts(client, ana):
    ana.play("add Bo --level 1 --con 10 --vp 5\nhit party 4\nsecond-wind\nhit party 4")
    ana.play("second-wind\nhit party 4")
    assert "can end no sooner than Day 1 16:10" in do(client, verb="second-wind", targets="party")["message"]


def test_the_forecast_and_the_downtime_give_one_date(client, ana):
    ana("hit ana 30")
    [date] = re.findall(r"whole on (Day \d+)", words_of(do(client, verb="downtime", until_healed="on")["html"]))
    ana("undo")
    assert re.search(r"Ana\s+\d+\s+(Day \d+)", words_of(get(client, "/time").partition("<caption>")[2]))[1] == date


def test_a_chart_gives_each_entry_its_own_step_and_goes_back_past_a_new_name(client, ana):
    ana.play("hit ana 1\nhit ana 1\nwait 9h\nrename ana Bea\nhit bea 1")
    points = re.search(r'class="line[^"]*" points="([^"]*)"', get(client, "/charts?name=Bea"))[1]
    places = [tuple(map(float, point.split(","))) for point in points.split()]
    assert (len({x for x, _ in places}), len({y for _, y in places})) == (7, 4)


def test_a_spell_that_rolls_nothing_is_previewed_in_full(game):
    game.play("init --rules dying-points\nadd Ana --level 3 --con 14 --vp 20\nhit ana 9")
    with w.Campaign.open(game.location) as campaign:
        client = make_app(ServedTable(campaign)).test_client()
        assert "VP 11 → 16" in do(client, mode="heal", targets="Ana", source="cure-light", preview="yes")["html"]


def test_the_end_of_a_fight_tells_of_the_saves_that_lapse(game):
    game.play(
        "init --rules dying-points\nadd Ana --level 3 --con 14 --vp 2\n"
        "combat start\nhit ana 6\nnext\nexpect ana owes=will:9"
    )
    with w.Campaign.open(game.location) as campaign:
        assert "lapses unrolled" in do(make_app(ServedTable(campaign)).test_client(), verb="combat end")["html"]


def test_the_panel_takes_types_with_spaces_and_leaves_out_the_dead(client, table, ana):
    ana.play("add Orc --level 1 --con 10 --vp 5 --npc --count 2\nkill o1")
    reply = do(client, mode="hit", targets=["Orc 1", "Orc 2"], half="Orc 1", amount="3", types="cold iron slashing")
    assert "Left out, as already dead: Orc 1." in reply["html"]
    assert table.campaign.log(last=1)[0].headline == "Orc 2 is hit for 3 cold iron,slashing"


def test_a_blow_by_nobody_is_not_blamed_on_whoevers_turn_it_is(client, table, ana):
    ana.play("add Orc --level 1 --con 10 --vp 5 --npc\ncombat start orc=9 ana=1")
    do(client, mode="hit", targets="Ana", amount="99", by="", in_a_fight="on")
    assert "Ana died in round 1." in table.campaign.recap().text


def test_a_recap_lists_no_ally_as_a_foe_and_leaves_out_no_death(table, ana):
    ana.play("add Orc --level 1 --con 10 --vp 50 --npc\nadd Guide --level 1 --con 10 --vp 5 --npc")
    ana.play("combat start\ncombat end\n" * 9 + "combat start\nhit orc 1 --by guide\nhit ana 99 --by orc")
    assert re.search(r"Against Orc, .*Ana died in round 1, struck by Orc", table.campaign.recap().text)


def test_the_bestiarys_creature_is_added_and_a_party_is_questioned(client, table, ana):
    roster = "name,level,con,vp\nAna,9,10,77"
    assert "would become monsters" in client.post("/bestiary/add", data={"text": roster}, headers=as_gm()).json["html"]
    assert w.Bestiary().list().creatures == []
    client.post("/bestiary/add", data={"text": roster, "confirmed": "yes"}, headers=as_gm())
    assert "bestiary=on" in get(client, "/prepare")
    assert "77/77" in do(client, verb="spawn", name="Ana", bestiary="on")["html"]


def test_the_bestiary_is_searched_by_a_range_of_crs():
    w.Bestiary().add({"r": "name,level,con,vp,cr\nA,1,9,9,1/3\nB,1,9,9,1\nC,1,9,9,3\nD,1,9,9,10"})
    assert [each.name for each in w.Bestiary().list(cr="1/2-3").creatures] == ["B", "C"]


def test_a_channel_spends_channel_energy_and_no_hit_die_shows_60(client, table, ana):
    ana("uses ana 'channel energy' 3")
    do(client, mode="heal", targets="Ana", source="channel", by="Ana")
    assert table.campaign.character("Ana").uses == {"channel-energy": 2}
    assert "No usual hit die shows 60" in do(client, verb="level-up", name="Ana", roll="60")["message"]


def test_history_finds_words_in_any_order_what_someone_dealt_and_can_hide_turns(client, ana):
    ana.play("add Orc --level 1 --con 10 --vp 50 --npc\ncombat start\nhit orc 7 fire --by ana\nnext")
    assert "Ana hits Orc" in get(client, "/history?search=fire+orc")
    assert "Ana hits Orc" in get(client, "/history?who=Ana")
    assert ["s turn" in get(client, f"/history?show={show}") for show in ("", "deeds")] == [True, False]
    assert "Ana hits Orc" in get(client, "/entry?number=5")


def test_what_was_struck_out_can_be_brought_back(client, ana):
    ana.play("hit ana 7\nvoid 3")
    assert "verb=void&amp;entry=4" in get(client, "/why/3")
    assert "Voided" not in get(client, "/history")


def test_a_stranded_entry_can_be_amended_from_the_list_of_what_waits(client, ana):
    ana.play("hit ana 1\ninsert --after 2 -- kill ana")
    assert "verb=amend&amp;entry=3" in get(client, "/history?show=open")


def test_work_that_is_stopped_gives_no_false_answer_and_leaves_the_page_where_it_is(client, table, monkeypatch):
    def stop(_):
        raise Abandoned

    monkeypatch.setattr(table.long_work, "note", stop)
    searched = get(client, "/history?search=ana")
    assert ("It was stopped" in searched, "No entry fits" in searched) == (True, False)
    assert client.get("/files/campaign.csv", headers=as_gm() | {"Accept": "text/html,*/*;q=0.8"}).status_code == 204
    assert client.get("/files/campaign.csv", headers=as_gm()).status_code == 400


@pytest.mark.parametrize(("rules", "is_in_front"), [("dragon-heresy", True), ("bloodied", False)])
def test_strength_and_touch_ac_are_asked_for_where_wounds_and_threats_come_from_them(rules, is_in_front):
    form = forms.form_of(MultiDict({"verb": "add"}), forms.Cast(rulesets.RULE_SETS[rules], []))
    assert [form.widget(name).is_usual for name in ("strength", "touch_ac")] == [is_in_front] * 2
