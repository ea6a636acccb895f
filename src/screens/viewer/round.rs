//! A round of the arena in the viewer.

use ratatui::text::Span;

use super::{ExaminedBot, Inquiry, PostMortem, Viewable, Viewer};
use crate::app::Context;
use crate::gameplay::LiveMatch;
use crate::widgets::{ArenaScene, BoardView, Glide, Panel, Scale, SeatFacts, Styles, arena_panel};
use zmica_core::game::{Direction, Setup, Speed};
use zmica_core::playable::ArenaGame;
use zmica_core::replay::{Round, Timeline};
use zmica_match::Seat;

impl Viewable for ArenaGame {
    const TAKE_OVER: Option<fn(&mut Timeline<ArenaGame>, &mut Context)> = None;
    const ABOUT: &str = "Each head looks the way of its next move. Pause to see what the duelist \
        makes of one snake's moves, if its rivals play their best and no food appears. Its last \
        chance is the last turn at which another move would have kept it alive. At your own \
        terminal, `zmica replay FILE --player SEAT` lets you ask a bot about any turn, and a saved \
        test is for `zmica check`.";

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
        glide: Option<Glide>,
        styles: &'a Styles,
    ) -> BoardView<'a> {
        let facings = timeline.replay().moves_at(timeline.position());
        let scene = ArenaScene { position: timeline.game().position(), facings, glide };
        BoardView::new(scene, scale, styles)
    }

    fn panel<'a>(timeline: &Timeline<ArenaGame>, styles: &'a Styles) -> Panel<'a> {
        let round = timeline.replay();
        let heading = match round.is_listed() {
            true => format!("Battlesnake, {}", round.setup.rules().name()),
            false => format!("Arena, {}", round.played_at.date_naive()),
        };
        let facts = |seat: usize| {
            let shout = round.players[seat].remarks.shout(timeline.position());
            SeatFacts { note: Span::styled(shout.to_owned(), styles.dim), ..SeatFacts::default() }
        };
        arena_panel(heading, timeline.game().position(), &round.names(), facts, styles)
    }

    fn verdict(timeline: &Timeline<ArenaGame>, styles: &Styles) -> Option<Span<'static>> {
        let position = timeline.game().position();
        position.is_over().then(|| Span::styled(timeline.replay().outcome(position), styles.good))
    }
}

impl Viewer<ArenaGame> {
    /// It follows the snake that has the name of `stand_in`, or else the one that did worst.
    pub(crate) fn of_round(round: Round, stand_in: Option<Seat>) -> Viewer<ArenaGame> {
        let (inquiry, names) = (Inquiry::new(round.clone()), round.names());
        let is_named = |seat: usize| stand_in.as_ref().is_some_and(|bot| bot.name == names[seat]);
        let seats = (0..names.len()).rev();
        let seat = seats.max_by_key(|&seat| (is_named(seat), inquiry.end.place(seat)));
        let timeline = Timeline::new(round);
        let mut post_mortem = PostMortem::new(&timeline, seat.unwrap_or_default(), Some(inquiry));
        post_mortem.stand_in = stand_in;
        Viewer::with(timeline, post_mortem)
    }

    /// Of a round that is over. It follows the bot that did worst, and to look back opens on its end.
    pub(crate) fn of_match(live: &LiveMatch, looks_back: bool) -> Viewer<ArenaGame> {
        let (mut viewer, worst) = (Viewer::of_round(live.record.clone(), None), live.worst_bot());
        if let Some(post_mortem) = &mut viewer.post_mortem {
            post_mortem.seat = worst.map_or(post_mortem.seat, |(seat, _)| seat);
            for (index, rival) in live.bots() {
                let (notebook, misses) = (rival.notebook.clone(), rival.misses.clone());
                let name = live.record.players[index].name.clone();
                let seat = Seat { name, steerer: rival.steerer.clone() };
                post_mortem.bots.insert(index, ExaminedBot { seat, notebook, misses });
            }
        }
        match worst.filter(|_| looks_back) {
            Some((_, rival)) => viewer.paused_at(rival.asked.position.turn as usize + 1),
            None => viewer,
        }
    }
}
