//! A game of one snake in the viewer.

use ratatui::text::Span;

use super::super::Play;
use super::{Viewable, Viewer};
use crate::app::Context;
use crate::gameplay::{GamePlan, Run, verdict};
use crate::widgets::{BoardView, Fact, Panel, Scale, Scene, Styles};
use zmica_core::game::{Game, Setup, Speed};
use zmica_core::league::TableId;
use zmica_core::replay::{Ending, Replay, Steering, Timeline};
use zmica_core::text::{seconds, thousands};

impl Viewable for Game {
    const TAKE_OVER: Option<fn(&mut Timeline, &mut Context)> = Some(take_over);
    const ABOUT: &str = "Taking over starts an unranked game from the moment shown.";

    fn speed(replay: &Replay) -> Speed {
        replay.speed
    }

    fn setup(replay: &Replay) -> Option<&Setup> {
        Some(&replay.setup)
    }

    fn board<'a>(timeline: &Timeline, scale: Scale, context: &'a Context) -> BoardView<'a> {
        let mut scene = Scene { glide: context.glide, ..Scene::of(timeline.game()) };
        let turns = timeline.replay().turns.as_deref().unwrap_or_default();
        scene.facing = turns.get(timeline.position()).copied().unwrap_or(scene.facing);
        BoardView::new(scene, scale, &context.styles)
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
