//! A round of the arena in the viewer.

use ratatui::text::Span;

use super::{ExaminedBot, Viewable, Viewer};
use crate::app::Context;
use crate::gameplay::LiveMatch;
use crate::widgets::{ArenaScene, BoardView, Panel, Scale, SeatFacts, Styles, arena_panel};
use zmica_core::game::{Direction, Setup, Speed};
use zmica_core::playable::ArenaGame;
use zmica_core::replay::{Round, Timeline};
use zmica_match::Seat;

impl Viewable for ArenaGame {
    const TAKE_OVER: Option<fn(&mut Timeline<ArenaGame>, &mut Context)> = None;
    const ABOUT: &str = "Each head looks the way of its next move.";

    fn speed(round: &Round) -> Speed {
        round.speed
    }

    fn setup(_: &Round) -> Option<&Setup> {
        None
    }

    fn next_move(timeline: &Timeline<ArenaGame>, seat: usize) -> Option<Direction> {
        timeline.replay().moves_at(timeline.position()).get(seat).copied()
    }

    fn latest_question(timeline: &Timeline<ArenaGame>, seat: usize) -> usize {
        let (position, shown) = (timeline.game().position(), timeline.position());
        let since = position.snakes[seat].out.map(|out| (position.turn - out.turn) as usize + 1);
        shown.saturating_sub(since.unwrap_or(position.is_over().into()))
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

impl Viewer<ArenaGame> {
    /// Of a round that is over. It opens on the end of the bot that did worst.
    pub(crate) fn looking_back_at(live: &LiveMatch) -> Option<Viewer<ArenaGame>> {
        let (index, rival) = live.worst_bot()?;
        let name = live.record.players[index].name.clone();
        let seat = Seat { name, steerer: rival.steerer.clone() };
        let bot =
            ExaminedBot { seat, notebook: rival.notebook.clone(), misses: rival.misses.clone() };
        let end = rival.asked.position.turn as usize + 1;
        Some(Viewer::examining(Timeline::new(live.record.clone()), index, bot, end))
    }
}
