use super::*;
use crate::game::{Board, Edges, Level, Mode, Size};
use crate::pilot::PilotKind;
use crate::testing::{played, read_mangled};

fn in_maze() -> Replay {
    let level = Level::parse("name=Đ\nstart\n#######\n#  @  #\n#  #  #\n#     #\n#######\nend", "")
        .unwrap();
    played(
        "Đorđe",
        Setup::classic(Board::maze(level, Edges::Wrap).unwrap(), u64::MAX),
        PilotKind::CAUTIOUS,
        5,
    )
}

#[test]
fn a_file_holds_the_whole_game() {
    let in_mode = |mode| {
        played("ana", Setup::new(mode, Board::open(Size::DEFAULT), 20_000), PilotKind::GREEDY, 99)
    };
    for replay in Mode::ALL.map(in_mode).into_iter().chain([in_maze()]) {
        assert_eq!(Replay::from_json(&replay.to_json()).unwrap().verified().unwrap(), replay);
    }
}

#[test]
fn more_apples_score_at_least_what_was_promised() {
    for mode in Mode::ALL {
        let setup = Setup::new(mode, Board::open(Size::DEFAULT), 20_000);
        let after = |apples| played("ana", setup.clone(), PilotKind::CAUTIOUS, apples).play_out();
        let promised = |more| after(2).score_with_more_apples(more);
        assert_eq!([promised(0), promised(3)], [after(2).score(), after(5).score()], "{mode:?}");
        assert!(promised(3) < promised(4) && promised(4) <= after(6).score(), "{mode:?}");
        assert!(promised(u32::MAX) > promised(4), "{mode:?}");
    }
}

#[test]
fn verifying_finds_the_true_score_and_refuses_turns_after_the_end() {
    let honest = in_maze();
    assert_eq!(Replay { score: Score(99), ..honest.clone() }.verified().unwrap(), honest);
    let turns = Some(vec![Direction::Left; 2]);
    assert!(
        Replay { turns, ..honest }.verified().unwrap_err().to_string().contains("ends on step 1")
    );
}

#[test]
fn a_newer_or_endless_file_is_refused() {
    let refusal = |json: String| format!("{:#}", Replay::from_json(&json).unwrap_err());
    assert!(refusal(r#"{"version": 4}"#.to_owned()).contains("a newer Zmica"));
    assert!(
        refusal(in_maze().to_json().replace(r#""turns":""#, r#""turns":"R99999999999"#))
            .contains("limit")
    );
}

#[test]
fn seeking_gives_the_game_that_playing_there_would() {
    let replay = played(
        "a",
        Setup::classic(Board::open("14x14".parse().unwrap()), 1),
        PilotKind::CAUTIOUS,
        190,
    );
    let mut timeline: Timeline = Timeline::new(replay.clone());
    assert!(timeline.len() > 3000, "it spans several bookmarks");
    for step in [2500, 2499, 0, 1024, 1023, 3000, usize::MAX, 7] {
        timeline.seek(step);
        let turns = replay.steps().iter().copied().take(step).collect();
        let (found, expected) =
            (timeline.game(), Replay { turns: Some(turns), ..replay.clone() }.play_out());
        assert!(found.snake().cells().eq(expected.snake().cells()));
        assert_eq!((found.food(), found.steps()), (expected.food(), expected.steps()));
    }
}

#[test]
fn any_text_is_refused_or_can_be_played_and_written_again() {
    let words = &["\"", "[", "R", "U9", "#", "@", "\\n", "\\u001b", "null", "-", "e9"];
    read_mangled(&in_maze().to_json(), words, |text| {
        let Ok(replay) = Replay::from_json(text).and_then(|replay| replay.verified()) else {
            return false;
        };
        assert!(!replay.name.as_str().contains('\x1b'));
        assert_eq!(Replay::from_json(&replay.to_json()).unwrap().turns, replay.turns);
        true
    });
}

#[test]
fn a_round_reads_back_and_a_false_result_is_refused() {
    let round = crate::testing::played_round("ana", 1);
    let json = round.to_json();
    assert_eq!(AnyReplay::from_json(&json).unwrap(), AnyReplay::Round(round));
    for (old, new, problem) in [
        ("\"place\":2", "\"place\":1", "not what the moves lead to"),
        ("\"winner\":\"", "\"winner\":\"x", "`winner`"),
        ("\"moves\":\"", "\"moves\":\"U9", "the round ends on turn"),
        ("\"version\":3", "\"version\":4", "a newer Zmica"),
        ("standard", "wrapped", "`wrap`"),
        ("standard", "squad", "`ruleset`"),
    ] {
        let error = Round::from_json(&json.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
    // Nearly every edit of a round's own text spoils it, so some must fall beside it.
    let padded = format!("{json}{:100}", "");
    crate::testing::read_mangled(&padded, &["\"", ",", "U", "9", " "], |text| {
        Round::from_json(text)
            .inspect(|round| assert_eq!(Round::from_json(&round.to_json()).unwrap(), *round))
            .is_ok()
    });
}
