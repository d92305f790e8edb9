from tests.harness.clients import FOOLS_MATE


def test_a_small_board_gets_the_latest_position_each_second_and_is_no_spectator(site):
    match, tab = site.match().play("e4"), site.visitor()
    tab.ask("boards.follow", games=[match.id, "unknown"])
    assert [(each["fen"], each["last_move"]) for each in tab.heard("board.state")] == [
        (match.board.fen(), "e2e4")
    ]
    match.play("e5 Nf3 Nc6")
    site.wait(1)
    assert tab.heard("board.state")[-1]["fen"] == match.board.fen()
    site.wait(3)
    assert tab.heard("board.state", "game.moved") == []
    assert match.white.ask("chat.history", game=match.id)["spectators"] == 0


def test_a_new_list_replaces_the_last(site):
    left, kept, tab = site.match(), site.match(), site.visitor()
    tab.ask("boards.follow", games=[left.id, kept.id])
    tab.ask("boards.follow", games=[kept.id])
    assert len(tab.heard("board.state")) == 2
    left.play("e4")
    kept.play(FOOLS_MATE)
    site.wait(1)
    assert {each["game"] for each in tab.heard("board.state")} == {kept.id}
    assert tab.refusal("boards.follow", games=["a"] * 51) == "bad_message"
