//! A match as every screen draws it: the board, the panel, the countdown and the end of a round.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span, Text};

use crate::app::{
    Context, MatchKind, MatchPhase, MatchView, ROUNDS_TO_WIN, Readiness, SeatNote, SeatView,
};
use crate::config::Action;
use crate::widgets::{
    ArenaScene, BoardView, ClickTargets, Footer, GameLayout, Hint, Popup, SeatFacts, Styles,
    Window, arena_panel, big_text, ending,
};
use zmica_core::game::arena::Position;
use zmica_core::text::{clip, counted, shortened};

const CARD_COLUMNS: u16 = 40;

pub(super) struct MatchPicture<'a> {
    pub(super) view: &'a MatchView,
    /// Words for the border, unless the match has more urgent ones.
    pub(super) banner: Option<String>,
    /// The pair's head-to-head record, in a duel.
    pub(super) record: Option<String>,
    /// For the buttons at the end of a round.
    pub(super) hints: &'a [Hint],
    pub(super) buttons: &'a mut ClickTargets<Action>,
}

impl MatchPicture<'_> {
    pub(super) fn draw(mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let (view, position) = (self.view, &self.view.position);
        let styles =
            &*context.styles.for_seats(view.seats.iter().map(|seat| seat.looks.as_deref()));
        let layout = GameLayout::new(area, position.board.size(), &styles.theme).with_full_panel();
        let facings = view.seats.iter().map(|seat| seat.facing).collect();
        let scene = ArenaScene { position, facings, glide: context.glide };
        let banner = urgent_words(view).or(self.banner.take());
        let banner = banner.map(|words| Span::styled(words, styles.accent));
        frame.render_widget(
            BoardView::new(scene, layout.scale, styles).banner(banner),
            layout.board,
        );
        let heading = format!("{}, round {}", view.kind.title(), view.number);
        let facts = |seat: usize| seat_facts(&view.seats[seat], styles);
        let panel = arena_panel(heading, position, &view.names(), facts, styles);
        frame.render_widget(panel, layout.panel);
        self.buttons.clear();
        match view.phase {
            MatchPhase::Countdown(beats) if view.loading().is_none() && position.turn == 0 => {
                draw_number(frame, &layout, beats, styles);
            }
            // The board shows alone for a beat, so that the crash can be seen.
            MatchPhase::Over(1..) | MatchPhase::Waiting => {
                self.draw_card(frame, area, &layout, styles, context)
            }
            _ => {}
        }
    }

    /// Who won and the crash that settled it, and in a duel who is ready to play.
    fn draw_card(
        self,
        frame: &mut Frame<'_>,
        area: Rect,
        layout: &GameLayout,
        styles: &Styles,
        context: &Context,
    ) {
        let (view, position) = (self.view, &self.view.position);
        let line = |seat: usize| {
            let fate = ending(position, seat, |other| view.seats[other].name.to_string());
            let name = Span::styled(format!(" {} ", view.seats[seat].name), styles.strong);
            Line::from(vec![styles.seat_badge(seat), name, fate.unwrap_or_default().into()])
        };
        let mut text = Text::from_iter(last_out(position).map(line));
        if view.is_idle_duel() {
            text.extend([Line::default()]);
            text.extend((0..view.seats.len()).map(|seat| readiness_line(view, seat, styles)));
            text.extend(self.record.map(|words| Line::styled(words, styles.dim)));
        }
        text.extend(view.problem.iter().map(|words| Line::styled(clip(words, 100), styles.danger)));
        text.extend([Line::default(), Line::default()]);

        let title = card_title(view);
        let style = if view.match_winner().is_some() { styles.accent } else { styles.good };
        let popup = Popup::new(&title, style, styles).text(text);
        let columns = CARD_COLUMNS.max(Span::raw(&title).width() as u16 + 4);
        let place = clear_of_crashes(popup.place_in(area, columns).into(), area, layout, position);
        frame.render_widget(&popup, place);
        let [_, row] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)])
            .areas(popup.inner(place));
        let buttons =
            Footer { hints: self.hints, pinned: &[], keys: &context.settings.keys, styles };
        frame.render_stateful_widget(buttons, row, self.buttons);
    }
}

/// The seats of the snakes that went out in the latest turn.
fn last_out(position: &Position) -> impl Iterator<Item = usize> {
    (0..position.snakes.len())
        .filter(|&seat| position.snakes[seat].out.is_some_and(|out| out.turn == position.turn))
}

fn readiness_line<'a>(view: &'a MatchView, seat: usize, styles: &Styles) -> Line<'a> {
    let (words, style) = match (view.seats[seat].readiness, view.match_winner()) {
        (Readiness::Invited, _) => ("is invited", styles.dim),
        (Readiness::NotReady, None) => ("is not ready yet", styles.text),
        (Readiness::NotReady, Some(_)) => ("is still here", styles.text),
        (Readiness::Ready, None) => ("is ready", styles.good),
        (Readiness::Ready, Some(_)) => ("wants a rematch", styles.good),
        (Readiness::Gone, None) if view.number == 1 => ("will not play now", styles.danger),
        (Readiness::Gone, _) => ("has left", styles.danger),
    };
    let name = Span::styled(format!(" {} ", view.seats[seat].name), styles.strong);
    Line::from(vec![styles.seat_badge(seat), name, Span::styled(words, style)])
}

fn card_title(view: &MatchView) -> String {
    if view.phase == MatchPhase::Waiting {
        return format!("Duel: the first to win {ROUNDS_TO_WIN} rounds");
    }
    if view.position.survivors() == 0 {
        return format!("Round {} lasted {}", view.number, counted(view.position.turn, "turn"));
    }
    let of_round = view.position.winner().map(|seat| &view.seats[seat]);
    let Some(winner) = view.match_winner().or(of_round) else {
        return format!("Round {} is a draw", view.number);
    };
    let (prize, mark) = match view.match_winner() {
        Some(_) if view.kind == MatchKind::Duel => ("the duel".to_owned(), "!"),
        Some(_) => ("the match".to_owned(), "!"),
        None => (format!("round {}", view.number), ""),
    };
    match winner.note {
        SeatNote::Piloted => format!("The pilot wins {prize} for {}", winner.name),
        _ => format!("{} wins {prize}{mark}", winner.name),
    }
}

/// The place nearest to the middle of the board that hides least of the last crashes.
fn clear_of_crashes(size: Window, area: Rect, layout: &GameLayout, position: &Position) -> Rect {
    let (middle, inside) = (layout.over_board(size), layout.board.inner(Margin::new(1, 1)));
    let head = |seat: usize| layout.scale.place_of(position.snakes[seat].head(), inside);
    let hidden = |place: &Rect, around: Margin| -> u32 {
        last_out(position).map(|seat| head(seat).outer(around).intersection(*place).area()).sum()
    };
    let places = [middle.x, area.left(), area.right()]
        .into_iter()
        .flat_map(|x| area.rows().map(move |row| Rect { x, y: row.y, ..middle }.clamp(area)));
    let harm = |place: &Rect| {
        let [heads, close, near] =
            [(0, 0), (2, 1), (8, 3)].map(|(x, y)| hidden(place, Margin::new(x, y)));
        (heads, close, place.x.abs_diff(middle.x), near, place.y.abs_diff(middle.y))
    };
    places.min_by_key(harm).unwrap_or(middle)
}

fn urgent_words(view: &MatchView) -> Option<String> {
    match (view.phase, view.loading()) {
        (MatchPhase::Paused, _) => Some("Paused".to_owned()),
        (MatchPhase::Countdown(_), Some(seat)) => Some(format!("Waiting for {}", seat.name)),
        (MatchPhase::Countdown(beats), None) if view.position.turn > 0 => {
            Some(format!("Going on in {beats}"))
        }
        _ => None,
    }
}

fn seat_facts(seat: &SeatView, styles: &Styles) -> SeatFacts {
    let note = match &seat.note {
        SeatNote::Nothing | SeatNote::Loading => Span::default(),
        SeatNote::Piloted => Span::styled("pilot", styles.accent),
        SeatNote::Misses { late, bad } => {
            let counts =
                [(late, "late"), (bad, "bad")].into_iter().filter(|(count, _)| **count > 0);
            let words: Vec<String> =
                counts.map(|(count, word)| format!("{count} {word}")).collect();
            Span::styled(words.join(", "), styles.danger)
        }
        SeatNote::Shout(shout) => {
            Span::styled(shortened(shout, GameLayout::PANEL_TEXT.into()), styles.dim)
        }
    };
    SeatFacts { rounds: (0..ROUNDS_TO_WIN).map(|round| round < seat.wins).collect(), note }
}

/// In the middle of the board, where no snake starts.
fn draw_number(frame: &mut Frame<'_>, layout: &GameLayout, number: u8, styles: &Styles) {
    let rows = match styles.theme.is_ascii {
        true => vec![number.to_string()],
        false => big_text::number(number.into()).to_vec(),
    };
    let place = layout.over_board(Window::new(7, rows.len() as u16).plus(0, 2));
    let text = Text::from_iter(rows).style(styles.accent).centered();
    frame.render_widget(&Popup::untitled(styles.accent, styles).text(text), place);
}
