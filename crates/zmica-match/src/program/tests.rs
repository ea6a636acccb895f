use std::fs::File;
use std::process::Command;

use super::*;
use crate::tests::view;
use crate::{SeatPlayer, Steerer, TimeoutFlag};
use zmica_core::game::{Board, Edges, Game, Level, Setup, Size};
use zmica_core::pilot::View;
use zmica_core::pilot::arena::ArenaView;

/// For bots that are not meant to run into it, however busy the machine is.
const PATIENT: Duration = Duration::from_secs(60);
const IMPATIENT: Duration = Duration::from_millis(100);

/// A shell script in a game of its own.
struct Script(SeatPlayer, Game);

impl Script {
    async fn on(board: Board, text: &str, timeout: Duration, budget: Option<Duration>) -> Script {
        let program = Steerer::bot(text, timeout).unwrap();
        let mut player = SeatPlayer::start(&program, budget, CoreLoan::default());
        let game = Game::new(Setup::classic(board, 1));
        player.begin(Sight::Solo(View::of(&game).unwrap())).await;
        Script(player, game)
    }

    async fn begun(text: &str) -> Script {
        Script::on(Board::open(Size::DEFAULT), text, PATIENT, None).await
    }

    async fn steer(&mut self) -> Result<Direction, BotFault> {
        self.0.answer(Sight::Solo(View::of(&self.1).unwrap())).await.direction
    }

    async fn in_arena(&mut self, millis: u64) -> Result<Direction, BotFault> {
        let view = ArenaView { timeout: Duration::from_millis(millis), ..view(Edges::Solid, 1) };
        self.0.answer(Sight::Arena(&view, 0)).await.direction
    }

    async fn reason(mut self) -> String {
        let fault = self.steer().await.unwrap_err();
        fault.explained(TimeoutFlag::BotTimeout, &self.0.mind().await.notes)
    }
}

#[test]
fn a_command_is_shown_as_text() {
    let command = BotCommand::new(" cat 'my bot.py' --depth=\x1b ", PATIENT).unwrap();
    assert_eq!(command.to_string(), "cat 'my bot.py' --depth=?");
    assert!(BotCommand::new("  ", PATIENT).is_err());
    assert!(BotCommand::new("cat 'bot.py", PATIENT).is_err());
}

#[test]
fn a_bot_is_told_all_that_a_player_sees() {
    let level = Level::parse("start\n######\n#  @ #\n# #  #\n######\nend", "tiny").unwrap();
    let game = Game::new(Setup::classic(Board::maze(level, Edges::Wrap).unwrap(), 1));
    let food = game.food().unwrap();
    let line = question(Sight::Solo(View::of(&game).unwrap()));
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&line).unwrap(),
        serde_json::json!({
            "width": 4, "height": 2, "snake": [[2, 0], [1, 0], [0, 0]], "food": [food.x, food.y],
            "walls": [[1, 1]], "wrap": true, "step": 0,
            "foods": [[food.x, food.y]], "portals": [], "poison": [], "bonus": null, "dizzy": false,
        })
    );
}

#[tokio::test]
async fn answers_are_played_in_order_whatever_their_line_ending_or_byte_order_mark() {
    let script = r"read l; printf '\357\273\277D\n'; read l; printf ' L \r\n'; read l";
    let mut bot = Script::begun(script).await;
    assert_eq!([bot.steer().await, bot.steer().await], [Ok(Direction::Down), Ok(Direction::Left)]);
}

#[tokio::test]
async fn each_fault_is_named() {
    for (text, expected) in [
        ("read l; exit 3", "crashed (exit status: 3)"),
        ("sleep 60 & read l; exit 3", "crashed (exit status: 3)"),
        ("read l; exit", "exited before the game was over"),
        ("exec >&-; sleep 60", "closed its standard output"),
        (r"read l; printf 'left\033[2J\n'; read l", "answered nonsense: `left?[2J`"),
        (r"read l; printf '\377\n'; read l", "answered nonsense"),
        (r"read l; printf 'U\nU\n'; read l", "flooded"),
        ("yes U", "flooded"),
        ("cat /dev/zero", "flooded"),
        ("cd . && no-such-bot", "could not start `cd . && no-such-bot`"),
        ("sh no-such-bot.sh", "could not start `sh no-such-bot.sh`"),
    ] {
        let reason = Script::begun(text).await.reason().await;
        assert!(reason.starts_with(expected), "{text}: {reason}");
    }
}

#[tokio::test]
async fn a_forfeit_shows_the_end_of_standard_error_as_text() {
    let script = r"yes noise | head -n 100000 >&2; printf 'oh\033 no' >&2; exit 1";
    let reason = Script::begun(script).await.reason().await;
    assert!(reason.ends_with("noise\noh? no"), "{reason}");
    assert_eq!(reason.lines().count(), 10);
}

#[tokio::test]
async fn a_bot_that_never_reads_a_long_question_is_told_to_flush() {
    let row = format!("#   {}\n", "#".repeat(300));
    let level = Level::parse(&format!("start\n{}end", row.repeat(300)), "walls").unwrap();
    let board = Board::maze(level, Edges::Solid).unwrap();
    let reason = Script::on(board, "sleep 60", IMPATIENT, Some(IMPATIENT)).await.reason().await;
    let advice = ["first 0.1 s", "flush", "--bot-timeout"];
    assert!(advice.iter().all(|part| reason.contains(part)), "{reason}");
}

#[tokio::test]
async fn dropping_a_bot_ends_its_children_too() {
    // A named pipe reads to its end only when every process that holds it has ended.
    let folder = tempfile::tempdir().unwrap();
    let fifo = folder.path().join("fifo");
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    let text = format!("exec 3<>'{}'; (echo U; sleep 30; echo alive >&3) & wait", fifo.display());
    let bot = Script::begun(&text).await;
    let held = File::open(&fifo).unwrap();
    drop(bot);
    assert_eq!(std::io::read_to_string(held).unwrap(), "");
}

#[tokio::test]
async fn in_the_arena_a_late_line_is_discarded_and_does_not_pass_for_the_next_move() {
    let folder = tempfile::tempdir().unwrap();
    let go = folder.path().join("go");
    let wait = format!("until [ -e '{}' ]; do sleep 0.01; done", go.display());
    let script = format!("read a; echo D; read b; {wait}; echo L; read c; echo R; read d");
    let mut bot = Script::begun(&script).await;
    let late = Err(BotFault::Late(Duration::from_millis(10)));
    assert_eq!(bot.in_arena(10).await, Ok(Direction::Down));
    assert_eq!([bot.in_arena(10).await, bot.in_arena(10).await], [late.clone(), late]);
    std::fs::write(go, "").unwrap();
    assert_eq!(bot.in_arena(30_000).await, Ok(Direction::Right));
}

#[tokio::test]
async fn in_the_arena_a_note_costs_one_move_and_a_crash_all_the_rest() {
    let script = r"read a; echo D; read b; printf 'hm\nL\n'; read c; echo R; read d; exit 3";
    let mut bot = Script::begun(script).await;
    assert_eq!(bot.in_arena(30_000).await, Ok(Direction::Down));
    assert_eq!(bot.in_arena(30_000).await, Err(BotFault::Nonsense("hm".to_owned())));
    assert_eq!(bot.in_arena(30_000).await, Ok(Direction::Right));
    for _ in 0..2 {
        assert!(matches!(bot.in_arena(30_000).await, Err(BotFault::Crashed(_))));
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_budget_is_the_cpu_time_of_all_its_processes_with_a_looser_limit_on_sleep() {
    let (budget, spin) = (Duration::from_millis(300), "while :; do :; done");
    for (second_move, expected) in [
        ("sleep 0.4", Ok(Direction::Left)),
        ("sleep 60", Err(BotFault::OverBudget(budget))),
        (spin, Err(BotFault::OverBudget(budget))),
        (&format!("({spin}) & wait"), Err(BotFault::OverBudget(budget))),
    ] {
        let script = format!("read a; echo D; read b; {second_move}; echo L; read c");
        let mut bot = Script::on(Board::open(Size::DEFAULT), &script, PATIENT, Some(budget)).await;
        assert_eq!([bot.steer().await, bot.steer().await], [Ok(Direction::Down), expected]);
        let mut side = Side::default();
        bot.0.report(&mut side).await;
        assert_eq!(side.thinking.time >= budget, second_move.contains(spin), "{second_move}");
    }
}
