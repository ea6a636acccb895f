//! A game of one snake in the viewer.

use ratatui::text::Span;

use super::super::Play;
use super::{ExaminedBot, PostMortem, Viewable, Viewer};
use crate::app::Context;
use crate::gameplay::{GamePlan, Notebook, PilotGame, Run, verdict};
use crate::widgets::{BoardView, Fact, Glide, Panel, Scale, Scene, Styles};
use zmica_core::game::{Direction, Game, Setup, Speed};
use zmica_core::league::TableId;
use zmica_core::pilot::Forfeit;
use zmica_core::playable::Playable;
use zmica_core::replay::{Ending, Replay, Steering, Timeline};
use zmica_core::text::{printable_lines, seconds, thousands};
use zmica_match::Seat;

pub(super) const ABOUT_A_BOT: &str = "The head looks the way of the bot's answer. Notes that it \
    wrote after an answer may show with the next move. A saved line goes to the folder that Zmica \
    was started in. Give it to your bot again with `python3 my_bot.py < FILE`.";

impl Viewable for Game {
    const TAKE_OVER: Option<fn(&mut Timeline, &mut Context)> = Some(take_over);
    const ABOUT: &str = "Taking over starts an unranked game from the moment shown.";

    fn speed(replay: &Replay) -> Speed {
        replay.speed
    }

    fn setup(replay: &Replay) -> Option<&Setup> {
        Some(&replay.setup)
    }

    fn next_move(timeline: &Timeline, _: usize) -> Option<Direction> {
        timeline.replay().steps().get(timeline.position()).copied()
    }

    fn latest_question(timeline: &Timeline, _: usize) -> usize {
        timeline.position().saturating_sub(timeline.game().is_over().into())
    }

    fn board<'a>(
        timeline: &Timeline,
        scale: Scale,
        glide: Option<Glide>,
        styles: &'a Styles,
    ) -> BoardView<'a> {
        let mut scene = Scene { glide, ..Scene::of(timeline.game()) };
        scene.facing = Game::next_move(timeline, 0).unwrap_or(scene.facing);
        BoardView::new(scene, scale, styles)
    }

    fn panel<'a>(timeline: &Timeline, styles: &'a Styles) -> Panel<'a> {
        let replay = timeline.replay();
        let mut panel = Panel::new(TableId::of(&replay.setup).title(), styles);
        panel.gap();
        panel.apples(timeline.game());
        if let Some(time) = timeline.game().time() {
            panel.fact(Fact::new("Time", seconds(time)));
        }
        panel.readings(timeline.game());
        panel.gap();
        panel.fact(Fact::new("Replay", &replay.name).styled(styles.accent));
        // A ranked run's day is that of its league, whatever the date in UTC was.
        let day = replay.setup.day().filter(|_| replay.is_ranked());
        panel.fact(Fact::new("Played", day.unwrap_or(replay.played_at.date_naive())));
        panel.fact(Fact::new("Apples in all", thousands(replay.apples)));
        panel.fact(Fact::new("Ranked", if replay.is_ranked() { "yes" } else { "no" }));
        panel
    }

    fn verdict(timeline: &Timeline, styles: &Styles) -> Option<Span<'static>> {
        verdict(timeline.game(), styles)
    }
}

impl Viewer<Game> {
    /// Opens on a bot's latest move. `None` before the first, and for a game too long to be kept.
    pub(crate) fn looking_back(game: &PilotGame, context: &Context) -> Option<Viewer<Game>> {
        let (seat, turns) = (Seat::from(game.pilot().clone()), game.run.turns()?);
        let shown = turns.len().checked_sub((!game.has_ended()).into())?;
        let setup = game.run.game.setup().clone();
        let replay = Replay::of_bot(seat.name.clone(), setup, turns, context.now).ok()?;
        let mut misses = Notebook::default();
        if let Some(Forfeit(reason)) = &game.forfeit {
            misses.add(shown as u64, &printable_lines(reason));
        }
        let bot = ExaminedBot { seat, notebook: game.notebook.clone(), misses };
        let timeline = Timeline::new(replay);
        let mut post_mortem = PostMortem::new(&timeline, 0, None);
        post_mortem.bots.insert(0, bot);
        let viewer = Viewer::with(timeline, post_mortem).paused_at(shown);
        Some(Viewer { holds_a_game: true, last_words: game.verdict(&context.styles), ..viewer })
    }

    /// Opens a stored game, unless it is somebody else's run of a day that is not over.
    pub(crate) fn open(timeline: Timeline, context: &mut Context) {
        let Replay { setup, name, steering, .. } = timeline.replay();
        let is_own = *name == context.player.name && *steering == Steering::Person;
        match context.keeps_secret(setup) && !is_own {
            true => context.notify("Today's runs can be watched from tomorrow, and raced now."),
            false => context.open(Viewer::new(timeline)),
        }
    }
}

fn take_over(timeline: &mut Timeline, context: &mut Context) {
    // Playing on would show where the apples come in a game that may still be continued.
    let Replay { ending, setup, .. } = timeline.replay();
    if *ending == Ending::Unfinished && setup.day().is_none() && context.player.role.is_visitor() {
        return context.notify("Only a game that is over can be taken over here.");
    }
    if context.keeps_secret(setup) {
        return context.notify("Today's runs can be taken over from tomorrow.");
    }
    // From the end of a game that is over, the last step is taken back.
    if timeline.game().outcome().is_some() {
        timeline.seek(timeline.position().saturating_sub(1));
    }
    let plan = GamePlan::like(&timeline.replay().setup);
    let run = Run::branching_from(timeline, context);
    let play = Play::taking_over(run, plan, context);
    context.start(play);
}
