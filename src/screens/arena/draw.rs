//! The match on the screen: the board, the panel, the countdown and the end of a round.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};

use super::{ArenaMatch, Phase, ROUNDS_TO_WIN};
use crate::config::Action;
use crate::framework::{Context, Dispatch};
use crate::game::Direction;
use crate::text::{clip, counted};
use crate::widgets::{
    ArenaScene, BoardView, Footer, GameLayout, Popup, SeatFacts, Styles, Window, arena_panel,
    big_text, ending, key_label,
};

const CARD_COLUMNS: u16 = 40;

impl ArenaMatch {
    pub(super) fn draw_match(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let (styles, position) = (&context.styles, self.round.position());
        let layout = GameLayout::new(area, position.board.size(), &styles.theme);
        let scene = ArenaScene { position, facings: self.round.facings(), glide: context.glide };
        frame.render_widget(
            BoardView::new(scene, layout.scale, styles).banner(self.banner(context)),
            layout.board,
        );
        let (heading, names) = (format!("Arena, round {}", self.number), self.round.record.names());
        let panel =
            arena_panel(heading, position, &names, |seat| self.seat_facts(seat, styles), styles);
        frame.render_widget(panel, layout.panel);
        self.buttons.clear();
        match self.phase {
            Phase::Countdown(beats) if self.loading().is_none() && position.turn == 0 => {
                draw_number(frame, &layout, beats, styles);
            }
            // The board shows alone for a beat, so that the crash can be seen.
            Phase::Over(1..) => self.draw_result(frame, &layout, context),
            _ => {}
        }
    }

    fn seat_facts(&self, seat: usize, styles: &Styles) -> SeatFacts {
        let hand = &self.round.hands[seat];
        let note = match &hand.rival {
            Some(_) if hand.person.is_some() => Span::styled("pilot", styles.accent),
            Some(rival) if rival.late + rival.bad > 0 => {
                let counts = [(rival.late, "late"), (rival.bad, "bad")]
                    .into_iter()
                    .filter(|&(count, _)| count > 0);
                let words: Vec<String> =
                    counts.map(|(count, word)| format!("{count} {word}")).collect();
                Span::styled(words.join(", "), styles.danger)
            }
            Some(rival) => {
                Span::styled(clip(&rival.shout, GameLayout::PANEL_TEXT.into()), styles.dim)
            }
            None => Span::default(),
        };
        SeatFacts {
            rounds: (0..ROUNDS_TO_WIN).map(|round| round < self.wins[seat]).collect(),
            note,
        }
    }

    fn banner(&self, context: &Context) -> Option<Span<'static>> {
        let words = match (self.phase, self.loading()) {
            (Phase::Paused, _) => "Paused".to_owned(),
            (Phase::Countdown(_), Some(seat)) => {
                format!("Waiting for {}", self.plan.seats[seat].name)
            }
            (Phase::Countdown(beats), None) if self.round.position().turn > 0 => {
                format!("Going on in {beats}")
            }
            (Phase::Countdown(_), None) if self.plan.people() > 0 => self.who_is_who(context),
            _ => return None,
        };
        Some(Span::styled(words, context.styles.accent))
    }

    /// Such as `You are A`, or `A: arrows  B: wasd`.
    fn who_is_who(&self, context: &Context) -> String {
        let seats = self.round.hands.iter().enumerate().filter(|(_, hand)| hand.person.is_some());
        let letters: Vec<char> = seats.map(|(seat, _)| Styles::seat_letter(seat)).collect();
        let key =
            |way: Direction| context.settings.keys.keys(Action::Second(way)).next().map(key_label);
        let keys: String = [Direction::Up, Direction::Left, Direction::Down, Direction::Right]
            .into_iter()
            .filter_map(key)
            .collect();
        match letters[..] {
            [first, second] => format!("{first}: arrows  {second}: {keys}"),
            _ => format!("You are {}", String::from_iter(letters)),
        }
    }

    /// Who hit whom, the last to go first.
    fn draw_result(&mut self, frame: &mut Frame<'_>, layout: &GameLayout, context: &Context) {
        let (styles, position, names) =
            (&context.styles, self.round.position(), self.round.record.names());
        let title = match (self.match_winner(), position.winner()) {
            (Some(seat), _) => format!("{} wins the match!", names[seat]),
            (None, Some(seat)) => format!("{} wins round {}", names[seat], self.number),
            (None, None) => format!("Round {} is a draw", self.number),
        };
        let mut seats: Vec<usize> = (0..names.len()).collect();
        seats.sort_by_key(|&seat| position.place(seat));
        let line = |&seat: &usize| {
            let fate = ending(position, seat, &names)
                .unwrap_or_else(|| format!("lasted {}", counted(position.turn, "turn")));
            Line::from(vec![
                styles.seat_badge(seat),
                Span::styled(format!(" {} ", names[seat]), styles.strong),
                fate.into(),
            ])
        };
        let mut text = Text::from_iter(seats.iter().map(line));
        let mut problems =
            self.round.hands.iter().filter_map(|hand| hand.rival.as_ref()?.problem.as_deref());
        text.extend(problems.next().map(|problem| Line::styled(clip(problem, 100), styles.danger)));
        text.extend([Line::default(), Line::default()]);

        let style = if self.match_winner().is_some() { styles.accent } else { styles.good };
        let popup = Popup::new(&title, style, styles).text(text);
        let size = Window::from(popup.place_in(frame.area(), CARD_COLUMNS));
        let last_out =
            seats.iter().map(|&seat| &position.snakes[seat]).find(|snake| !snake.is_alive());
        let place =
            last_out.map_or(layout.over_board(size), |snake| layout.clear_of(snake.head(), size));
        frame.render_widget(&popup, place);
        let [_, row] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)])
            .areas(popup.inner(place));
        let buttons =
            Footer { hints: &self.hints(), pinned: &[], keys: &context.settings.keys, styles };
        frame.render_stateful_widget(buttons, row, &mut self.buttons);
    }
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
