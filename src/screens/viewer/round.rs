//! A round of the arena in the viewer.

use ratatui::text::Span;

use super::Viewable;
use crate::app::Context;
use crate::widgets::{ArenaScene, BoardView, Panel, Scale, SeatFacts, Styles, arena_panel};
use zmica_core::game::{Setup, Speed};
use zmica_core::playable::ArenaGame;
use zmica_core::replay::{Round, Timeline};

impl Viewable for ArenaGame {
    const TAKE_OVER: Option<fn(&mut Timeline<ArenaGame>, &mut Context)> = None;
    const ABOUT: &str = "Each head looks the way of its next move.";

    fn speed(round: &Round) -> Speed {
        round.speed
    }

    fn setup(_: &Round) -> Option<&Setup> {
        None
    }

    fn board<'a>(
        timeline: &Timeline<ArenaGame>,
        scale: Scale,
        context: &'a Context,
    ) -> BoardView<'a> {
        let facings = timeline.replay().moves_at(timeline.position());
        let scene =
            ArenaScene { position: timeline.game().position(), facings, glide: context.glide };
        BoardView::new(scene, scale, &context.styles)
    }

    fn panel<'a>(timeline: &Timeline<ArenaGame>, styles: &'a Styles) -> Panel<'a> {
        let round = timeline.replay();
        let heading = format!("Arena, {}", round.played_at.date_naive());
        arena_panel(
            heading,
            timeline.game().position(),
            &round.names(),
            |_| SeatFacts::default(),
            styles,
        )
    }

    fn verdict(timeline: &Timeline<ArenaGame>, styles: &Styles) -> Option<Span<'static>> {
        let position = timeline.game().position();
        position.is_over().then(|| Span::styled(timeline.replay().outcome(position), styles.good))
    }
}
