"""Worked examples of the modules' rules. Those marked as given are stated by a source itself."""

import pytest

import scythe_rules as sr
from scythe_rules import encoding, queries
from tests.modules import game
from tests.rules import play, stocked, texts

HERE, THERE = {"character": "C3"}, {"character": "B4"}
ATTACK = "move; pick character at C3; step to B4; pass; fight at B4"
WIN = f"{ATTACK}; dial 0; play no cards; dial 0; play no cards"


def row(state, faction):
    return next(each for each in sr.score(state) if each.faction == faction)


@pytest.mark.parametrize(
    ("beaten", "other", "choice", "coins"),
    [("polania", "rusviet", "", 5), ("rusviet", "polania", "star from polania", 0)],
)
def test_given_only_a_star_from_the_beaten_rivals_base_pays(beaten, other, choice, coins):
    saxony = {**HERE, "rivals": ["polania"], "coins": 0}
    state = play(game("rivals", saxony=saxony, **{beaten: THERE, other: {}}), f"{WIN}; {choice}")
    assert (state.player("saxony").stars, state.player("saxony").coins) == (("combat",), coins)
    assert queries.rivals(state, "saxony") == ()


def test_a_third_star_goes_on_a_base_only_on_the_war_track():
    three, players = "rivals nordic nordic nordic", {"saxony": {"rivals": None}, "nordic": {}}
    assert three not in texts(sr.legal_moves(game("rivals", **players)))
    state = play(game("rivals", "war-track", **players), three)
    assert queries.rivals(state, "saxony") == ("nordic",) * 3


def test_given_upgrades_and_structures_share_one_star_on_the_war_track():
    cubes = zip(sr.Box, ["upgrade", "deploy", "deploy", "build", "enlist", "enlist"], strict=True)
    nordic = {"upgrades": list(cubes), "structures": {"mill": "B4", "mine": "B5", "armory": "C5"}}
    state = game("war-track", nordic=nordic, board=stocked(A4=(0, 0, 2)))
    state = play(state, "skip move; build; pay 2 wood from A4; build monument at A4; take 1 coins")
    assert (len(state.player("nordic").structures), state.player("nordic").stars) == (
        4,
        ("upgrades",),
    )


def test_eight_cards_count_only_at_the_end_of_the_turn():
    state = game("war-track", crimea={"hand": [2] * 7}, board=stocked(H1=(2,)))
    state = play(state, "bolster; take 1 cards; card 3")
    assert len(state.player("crimea").hand) == 8
    assert play(state, "end turn").player("crimea").stars == ("cards",)
    spent = play(state, "upgrade; pay card 3; pay 2 oil from H1; pass; pass; end turn")
    assert spent.player("crimea").stars == ()


def test_the_peace_track_has_a_star_for_13_popularity_and_none_for_combat_or_power():
    state = game("peace-track", polania={**HERE, "popularity": 12, "power": 14}, nordic=THERE)
    idle = "end turn; skip {}; end turn"
    state = play(state, f"trade; take 1 popularity; {idle.format('trade')}; {WIN}")
    state = play(state, f"{idle.format('move')}; bolster; take 2 power")
    assert (state.player("polania").power, state.player("polania").stars) == (16, ("popularity",))
    assert state.player("nordic").character == "nordic-base"


def test_given_16_resources_may_lie_on_several_territories():
    state = game("peace-track", nordic={}, board=stocked(A4=(0, 0, 10), A5=(4,)))
    assert play(state, "trade; take oil; place at A5").player("nordic").stars == ()
    assert play(state, "trade; take oil oil; place at A5").player("nordic").stars == ("resources",)


def test_resources_gathered_by_a_move_give_no_star_before_its_combat():
    saxony = {**HERE, "workers": ["F1", "F1"]}
    state = game("peace-track", saxony=saxony, nordic=THERE, board=stocked(F1=(1,), G1=(15,)))
    state = play(state, "move; pick worker at F1; step to G1; pick character at C3; step to B4")
    state = play(state, "fight at B4")
    assert state.player("saxony").stars == ()
    state = play(state, "dial 0; play no cards; dial 1; play no cards")
    assert state.player("saxony").stars == ("resources",)


def test_influence_costs_its_holders_and_nothing_on_the_board():
    fenris = {"coins": 20, "influence_at": ["A1", "A2", "A4", "A5"]}
    state = game(fenris=fenris, crimea={"coins": 20, "influence": 3})
    # Each has two territories, at 2 coins.
    assert (row(state, "fenris").total, row(state, "crimea").total) == (24 - 9, 24 - 3)


def test_death_ray_plays_any_number_of_one_value():
    fenris = {
        "character": "home",
        "mechs": ["C3"],
        "abilities": ["death-ray"],
        "hand": [3, 3, 3, 5],
    }
    state = play(
        game(fenris=fenris, nordic=THERE), f"{ATTACK.replace('character', 'mech')}; dial 0"
    )
    assert texts(sr.legal_moves(state)) == [
        "play no cards",
        "play 3",
        "play 3 3",
        "play 3 3 3",
        "play 5",
    ]


def test_a_leap_over_a_lake_leaves_a_token_lying():
    state = game(fenris={**HERE, "abilities": ["leap", "fanatical"], "influence_at": ["C5"]})
    state = play(state, "move; pick mech at C3; step to C5")
    assert (state.player("fenris").mechs, queries.influence(state)) == (("C3", "C5"), ("C5",))


def test_vesna_without_cards_takes_one_at_the_factory_and_uses_it_once():
    state = game(vesna={**HERE, "factory_cards": []}, board={"factory_offer": [1, 2]})
    state = play(state, "move; pick character at C3; step to D4; pass; take factory 1; end turn")
    assert queries.factory_cards(state, "vesna") == (1,)
    state = play(state, "skip factory 1; end turn; skip trade; end turn")
    assert not [text for text in texts(sr.legal_moves(state)) if "factory" in text]


def solo(faction="nordic", level="automa", human=None, **facts):
    return game(polania=human or {}, **{faction: {"mat": level, **facts}})


def its_turn(state, card):
    return play(
        state, f"skip {'move' if state.turn % 4 else 'trade'}; end turn; automa card {card}"
    )


def test_given_the_first_worker_move_of_a_nordic_automa():
    plan = queries.decision(play(solo(), "skip trade; end turn")).plans[3 - 1]
    assert (plan.jump.origin, plan.jump.best) == ("A4", ("A4", "B5"))
    assert its_turn(solo(), 3).player("nordic").workers == ("A5", "B5")


def test_given_the_factory_is_out_of_reach_on_the_first_turn():
    plan = queries.decision(play(solo(), "skip trade; end turn")).plans[14 - 1]
    assert (plan.jump.rule, plan.jump.qualifying) == ("automa.encounter", ("B5",))


def test_given_a_beaten_mech_leaves_the_board_and_its_worker_goes_home():
    state = solo(human=HERE, mechs=["B4"], workers=["B4", "A5"], power=0, hand=[])
    automa = play(state, f"{ATTACK}; dial 0; play no cards; automa card 1").player("nordic")
    assert (automa.mechs, automa.workers) == ((), ("A5", "nordic-base"))


def test_given_eight_workers_are_no_star_for_the_automa():
    automa = its_turn(solo(workers=["home"] * 7), 19).player("nordic")
    assert (len(automa.workers), automa.stars) == (8, ())


def test_the_easiest_level_skips_a_marked_card():
    human = {"recruits": [("build", "coins")]}
    easy = solo(level="autometta", human=human)
    skipped = its_turn(easy, 7)
    assert (skipped.player("nordic"), skipped.phase) == (easy.player("nordic"), "section")
    assert queries.automa(skipped).marker == 0
    played = play(its_turn(solo(human=human), 7), "take 1 popularity")
    automa = played.player("nordic")
    assert (automa.workers, automa.coins) == (("A5", "B5", "nordic-base"), 6)
    assert queries.automa(played).marker == 1


@pytest.mark.parametrize(("faction", "coins"), [("crimea", 2), ("nordic", 1)])
def test_a_faction_gains_its_own_entry_too(faction, coins):
    assert its_turn(solo(faction), 2).player(faction).coins == 5 + coins


@pytest.mark.parametrize(
    ("marker", "power", "attacks"), [(4, 4, True), (9, 4, False), (9, 5, True)]
)
def test_an_attack_needs_the_power_of_its_half(marker, power, attacks):
    human = {"mechs": ["F2"], "abilities": ["speed"]}
    state = its_turn(solo("saxony", human=human, marker=marker, power=power), 13)
    assert (state.phase == "dial") is attacks


@pytest.mark.parametrize(
    ("power", "hand", "card", "dial", "cards"),
    [(9, [2, 2], 5, 4, 1), (14, [2, 2], 5, 7, 1), (3, [2], 11, 3, 1)],
)
def test_what_the_automa_commits(power, hand, card, dial, cards):
    state = solo(human={**HERE, "hand": []}, mechs=["B4"], power=power, hand=hand)
    state = play(state, f"{ATTACK}; dial 0; play no cards; automa card {card}; card 2")
    automa = state.player("nordic")
    assert (state.phase, automa.power, len(automa.hand)) == (
        "bottom",
        power - dial,
        len(hand) - cards,
    )


def test_the_spoils_come_from_the_main_pile_and_not_from_the_combat_card():
    state = solo(human=THERE, mechs=["C3"], power=0, hand=[], played=[9])
    attack = "move; pick character at B4; step to C3; pass; fight at C3; dial 0; play no cards"
    assert play(state, f"{attack}; automa card 5").resources == {"C3": sr.Stock(wood=3)}


def test_it_crosses_rivers_from_the_turn_after_its_marker_leaves_the_water():
    state = its_turn(solo(marker=3, workers=["A5", "B5"]), 3)
    assert set(state.player("nordic").workers) <= {"A4", "A5", "B5"}
    assert its_turn(state, 6).player("nordic").workers == ("B5", "C4")


def test_only_the_trackers_first_star_changes_the_scheme():
    state = solo(marker=8, stars=["combat"], played=[1, 2], fought=[4])
    assert (queries.automa(state).scheme, len(queries.automa(state).deck)) == (1, 16)
    state = its_turn(state, 3)
    assert (queries.automa(state).scheme, len(queries.automa(state).deck)) == (2, 19)
    assert state.player("nordic").stars == ("combat", "tracker")


def test_working_out_the_long_reach_moves_no_unit_of_the_humans():
    """The first move sends a worker home, so the second meets a player who is being changed."""
    polania = {"character": "C2", "abilities": ["speed"], "workers": ["B4", "C1"]}
    state = game("long-reach", polania=polania, nordic={"mat": "ultimaszyna", "mechs": ["B5"]})
    after = play(state, "skip trade; end turn; automa card 19").player("polania")
    assert (after.character, after.mechs, after.workers) == ("C2", ("C2",), ("C1", "polania-base"))


def test_card_15_leaves_the_marker():
    assert queries.automa(its_turn(solo(marker=2), 15)).marker == 2


def test_card_5_gives_the_deploy_recruit_its_coin():
    state = its_turn(solo(human={"recruits": [("deploy", "power")]}), 5)
    assert (state.to_act, texts(sr.legal_moves(state))) == ("polania", ["take 1 coins", "pass"])


def test_the_automas_score():
    spread = {"workers": ["A1", "A2", "A3", "A4", "A5", "A6", "B1", "B2"], "character": "B4"}
    state = solo(marker=21, coins=21, **spread)
    assert state.is_over
    assert row(state, "nordic").total == 24 + 27 + 21


@pytest.mark.parametrize(
    ("tile", "sites", "theirs", "coins"),
    [
        ("on-villages", "A3 A6 C6", "", 9),
        ("on-villages", "A3 A6 C6 D2", "", 9),
        ("on-mountains-and-forests", "A1 B5 A4 A2", "", 6),
        ("near-one-lake", "B4 B5 C5", "", 6),
        ("near-one-encounter", "C5 C6 D5", "", 6),
        ("apart", "A1 A4 D1 G5", "A2 A5", 4),
        ("near-base-or-factory", "A4 D5", "", 6),
    ],
)
def test_a_further_bonus_tile(tile, sites, theirs, coins):
    mine, others = (
        {"structures": dict(zip(sr.Structure, each.split(), strict=False))}
        for each in (sites, theirs)
    )
    state = game(saxony=mine, crimea=others, board={"bonus": tile})
    assert row(state, "saxony").structure_bonus == coins


@pytest.mark.parametrize(
    ("target", "words"), [("B4", "sends"), ("C3", "leaves the worker on C3:"), ("D5", "sends")]
)
def test_the_automas_reason_says_whether_its_unit_stays(target, words):
    spaces = (sr.Space(target),)
    chose = sr.event_types.AutomaChose(
        sr.Faction.NORDIC, "automa.worker", sr.Unit.WORKER, sr.Space.C3, *spaces, spaces, spaces
    )
    assert str(chose).startswith(f"Nordic {words}")
    assert "no other territory qualifies" in str(chose)


def test_the_automa_plays_only_a_card_that_it_holds():
    automa = {**THERE, "mat": "automa", "hand": [3], "power": 16}
    state = play(game(saxony=HERE, nordic=automa), f"{ATTACK}; dial 0; play no cards")
    drawn = (sr.apply(state, card) for card in sr.legal_moves(state))
    state = next(each for each in drawn if texts(sr.legal_moves(each)) == ["card 3"])
    with pytest.raises(sr.IllegalMove, match="5") as refusal:
        play(state, "card 5")
    assert refusal.value.rule == "combat.hand"


def test_influence_on_the_board_may_be_listed_without_at():
    record = "players: Fenris Industrial\nbase Fenris: Nordic\n"
    record += "Fenris: move character base-A4 influence A4 C6\ncheck Fenris: influence A4 C6\n"
    assert sr.records.validate(record)[0].verdict == "legal"


def test_a_trap_is_named_before_the_other_notes_of_its_move():
    record = "players: Albion Industrial, Togawa Patriotic\nposition Togawa: trap ? B4\n"
    record += "position Albion: character C3, cards 2 4\n"
    record += "Albion: move character C3-B4; Albion discards 2 4; sprung cards\n"
    (turn,) = sr.records.replay(*sr.records.loads(record)).turns
    assert turn.text == "Albion: move character C3-B4; sprung cards; Albion discards 2 4"


def test_influence_goes_first_where_the_character_stands():
    record = "players: Fenris Industrial\nbase Fenris: Nordic\n"
    (verdict,) = sr.records.validate(record + "Fenris: move character base-A4 influence C6\n")
    assert (verdict.rule, "C6" in verdict.message) == ("influence.place", True)


def test_a_record_without_her_slots_lets_vesna_deploy_any_token():
    record = "players: Vesna Industrial\nbase Vesna: Nordic\nposition board: A4 3 metal\n"
    for token in ("township", "underpass", "scout", "suiton"):
        (verdict,) = sr.records.validate(record + f"Vesna: produce; deploy {token} at A4\n")
        assert (verdict.verdict, verdict.state.player("vesna").abilities) == ("legal", (token,))


def test_the_array_counts_the_owners_of_stars_on_bases_from_the_viewer():
    state = game("rivals", saxony={"rivals": ["nordic"]}, nordic={}, albion={})
    field, seats = encoding.layout(state)["rivals"], [each.faction for each in state.players]
    for seat, viewer in enumerate(seats):
        owners, _ = field.read(encoding.encode(sr.observe(state, viewer))).nonzero()
        assert owners.tolist() == [(seats.index("saxony") - seat) % 3]


def test_a_trap_out_of_turn_is_refused_for_its_faction_before_its_penalty():
    state = game(saxony={}, togawa={})
    with pytest.raises(sr.IllegalMove, match="Saxony"):
        play(state, "trap ?")
    laid = game(togawa={"traps": [sr.Trap("G4", "coins")]})
    with pytest.raises(sr.IllegalMove) as refusal:
        play(laid, "trap coins")
    assert refusal.value.reason.key == "token.place/twice"


def test_only_an_opponents_hand_can_be_looked_at():
    state = game(saxony={"character": "F1", "coins": 9, "popularity": 9}, albion={})
    state = play(state, "move; pick character at F1; step to F2; pass; encounter 31; option 3")
    while state.phase != "look":
        state = sr.apply(state, sr.legal_moves(state)[0])
    for faction in ("saxony", "nordic"):
        with pytest.raises(sr.IllegalMove) as refusal:
            play(state, f"look at {faction}")
        assert refusal.value.reason.key == "encounter.benefit/look"
