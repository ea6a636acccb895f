//! Why a snake lost its round: the duelist's verdicts, its last chance, and what a bot says now.

use std::sync::Arc;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::app::{Context, Loaded, Reply};
use crate::config::Action;
use crate::gameplay::Rival;
use crate::widgets::{Styles, ending};
use zmica_core::game::Direction::{self, Down, Left, Right, Up};
use zmica_core::game::arena::Position;
use zmica_core::hindsight::{LastChance, MOST_TURNS_BACK, last_chance, moves_to_accept};
use zmica_core::pilot::arena::{ArenaView, MoveVerdict, judge_moves};
use zmica_core::replay::{Round, Timeline};
use zmica_core::text::{counted, pad, thousands};
use zmica_match::Seat;

/// The move that one snake had to make.
#[derive(Clone, Copy)]
pub(super) struct AskedMove<'a> {
    pub(super) view: &'a ArenaView,
    pub(super) seat: usize,
    /// The steps of the round before it.
    pub(super) step: usize,
}

type Verdicts = [(Direction, MoveVerdict); 4];

pub(super) struct Inquiry {
    pub(super) round: Arc<Round>,
    pub(super) end: Position,
    /// A file's first turn need not be 0.
    first_turn: usize,
    /// With the seat and the step that they are for.
    verdicts: Loaded<((usize, usize), Option<Verdicts>)>,
    /// With its seat.
    last_chance: Loaded<(usize, Option<LastChance>)>,
    /// The duelist's work is dropped with it.
    employer: Arc<()>,
    /// The bot that has been asked about the move shown.
    pub(super) asked_again: Option<Rival>,
}

impl Inquiry {
    pub(super) fn new(round: Round) -> Inquiry {
        let end = round.play_out();
        Inquiry {
            first_turn: round.start().position().turn as usize,
            round: Arc::new(round),
            end,
            verdicts: Loaded::default(),
            last_chance: Loaded::default(),
            employer: Arc::default(),
            asked_again: None,
        }
    }

    /// `None` for a snake that never goes out.
    pub(super) fn last_step(&self, seat: usize) -> Option<usize> {
        (self.end.snakes[seat].out?.turn as usize).checked_sub(self.first_turn + 1)
    }

    /// Asks for what is missing, one thing of each kind at a time, so that a held key queues nothing.
    pub(super) fn think(&mut self, asked: AskedMove<'_>, context: &mut Context) {
        let AskedMove { view, seat, step } = asked;
        if self.verdicts(asked).is_none() && !self.verdicts.is_awaited() {
            let position = view.position.clone();
            self.verdicts.ask_thinker(context, &self.employer, move || {
                let has_move = position.snakes[seat].is_alive() && !position.is_over();
                ((seat, step), has_move.then(|| judge_moves(&position, seat)))
            });
        }
        if self.last_chance(seat).is_none() && !self.last_chance.is_awaited() {
            let (round, last) = (Arc::clone(&self.round), self.last_step(seat));
            self.last_chance.ask_thinker(context, &self.employer, move || {
                let mut timeline = Timeline::new(Round::clone(&round));
                (seat, last.and_then(|last| last_chance(&mut timeline, seat, last)))
            });
        }
    }

    pub(super) fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        self.verdicts.receive(reply);
        self.last_chance.receive(reply);
        if let Some(bot) = self.asked_again.as_mut().filter(|bot| bot.answer.is_none()) {
            bot.receive(reply);
            if bot.answer.is_some() {
                bot.end(bot.asked.clone(), context);
            }
        }
    }

    /// This and the next give `None` while the duelist thinks.
    fn verdicts(&self, asked: AskedMove<'_>) -> Option<Option<Verdicts>> {
        let (of, verdicts) = *self.verdicts.get()?;
        (of == (asked.seat, asked.step)).then_some(verdicts)
    }

    pub(super) fn last_chance(&self, seat: usize) -> Option<Option<LastChance>> {
        let (of, chance) = *self.last_chance.get()?;
        (of == seat).then_some(chance)
    }

    pub(super) fn moves_to_accept(&self, asked: AskedMove<'_>) -> Option<Vec<Direction>> {
        let chance = self.last_chance(asked.seat)?.filter(|chance| chance.step == asked.step);
        Some(moves_to_accept(&self.verdicts(asked)??, chance.map(|chance| chance.fatal)))
    }

    /// It plays a new game of this one move, so a program runs as its files are now.
    pub(super) fn ask_again(&mut self, bot: &Seat, asked: AskedMove<'_>, context: &mut Context) {
        let view = Arc::new(ArenaView { round_id: context.random(), ..asked.view.clone() });
        let rival = Rival::hire(bot.steerer.clone(), asked.seat, view.clone(), context);
        self.asked_again.insert(rival).ask(view, context);
    }

    /// `miss` is what was wrong with its answer.
    pub(super) fn about_move(
        &self,
        asked: AskedMove<'_>,
        miss: Option<&str>,
        styles: &Styles,
    ) -> Vec<Line<'static>> {
        let (AskedMove { view, seat, step }, player) = (asked, &self.round.players[asked.seat]);
        let (turn, made) =
            (thousands(view.position.turn), self.round.moves_at(step).get(seat).copied());
        let is_last = self.last_step(seat) == Some(step);
        let (last, is_guess) =
            (if is_last { ", its last" } else { "" }, is_last && player.is_last_move_guessed);
        let latency = player.remarks.latency(step).map(|it| format!(", in {} ms", it.as_millis()));
        let mut lines = vec![snake_line(view, seat, styles)];
        lines.push(Line::from(vec![
            Span::styled(format!("Turn {turn}{last}: "), styles.accent),
            Span::styled(made.map_or("no move", Direction::word), styles.strong),
            Span::raw(if is_guess { " (a guess)" } else { "" }),
            Span::raw(latency.unwrap_or_default()),
        ]));
        lines.extend(miss.map(|miss| Line::styled(format!("Missed: {miss}"), styles.danger)));
        let shout = Some(player.remarks.shout(step)).filter(|shout| !shout.is_empty());
        lines.extend(shout.map(|shout| Line::from(format!("\"{shout}\""))));
        lines.extend([Line::default(), Line::styled("The duelist's verdicts", styles.dim)]);
        let chance = self.last_chance(seat).flatten().filter(|chance| chance.step == step);
        for way in [Up, Down, Left, Right] {
            let verdicts = self.verdicts(asked).flatten().into_iter().flatten();
            let verdict = verdicts.filter(|it| it.0 == way).map(|it| it.1).next();
            let (words, style) = match verdict {
                None => (String::new(), styles.dim),
                Some(MoveVerdict::Open { .. }) if chance.is_some_and(|it| it.fatal == way) => {
                    ("lost, as it turned out".to_owned(), styles.danger.not_bold())
                }
                Some(verdict) => describe(verdict, &view.position, styles),
            };
            let (mark, ink) =
                if made == Some(way) { ("►", styles.accent) } else { (" ", styles.text) };
            let label = Span::styled(format!("{mark} {:6}", way.word()), ink);
            lines.push(Line::from(vec![label, Span::styled(words, style)]));
        }
        lines
    }

    /// How it ends, and a line for each key that looks into that.
    pub(super) fn about_keys(
        &self,
        seat: usize,
        bot: Option<&Seat>,
        context: &Context,
    ) -> Vec<Line<'static>> {
        let (styles, mut lines) = (&context.styles, vec![Line::default()]);
        let how = ending(&self.end, seat, |other| Styles::seat_letter(other).into());
        if let Some((how, out)) = how.zip(self.end.snakes[seat].out) {
            lines.push(Line::from(format!("Out on turn {}: {how}", thousands(out.turn))));
            let chance = match self.last_chance(seat) {
                None => "last chance: …".to_owned(),
                Some(None) => format!("no way out in its last {MOST_TURNS_BACK} turns"),
                Some(Some(it)) => {
                    format!("last chance: turn {}", thousands(self.first_turn + it.step))
                }
            };
            lines.push(key_line(Action::Find, chance, context));
        }
        let Some(bot) = bot else { return lines };
        let Some(rival) = &self.asked_again else {
            lines.push(key_line(Action::Pilot, format!("ask {} now", bot.name), context));
            return lines;
        };
        let notes = rival.notebook.at(rival.asked.position.turn.into()).unwrap_or_default();
        let answer = match &rival.answer {
            None => "…".to_owned(),
            Some(Ok(way)) if rival.latency.is_zero() => way.word().to_owned(),
            Some(Ok(way)) => format!("{}, in {} ms", way.word(), rival.latency.as_millis()),
            Some(Err(fault)) => fault.to_string(),
        };
        lines.push(key_line(Action::Pilot, format!("{} now: {answer}", bot.name), context));
        let shout = (!rival.shout.is_empty()).then(|| format!("\"{}\"", rival.shout));
        let said = shout.into_iter().chain(notes.lines().map(str::to_owned));
        lines.extend(said.map(|line| Line::styled(line, styles.dim)));
        lines
    }
}

pub(super) fn key_line(action: Action, words: String, context: &Context) -> Line<'static> {
    let key = Span::styled(pad(&context.key_of(action), 5), context.styles.accent);
    Line::from(vec![key, " ".into(), words.into()])
}

pub(super) fn snake_line(view: &ArenaView, seat: usize, styles: &Styles) -> Line<'static> {
    let snake = &view.position.snakes[seat];
    let state = match snake.is_alive() {
        true => format!("length {}, health {}", snake.length(), snake.health),
        false => "out".to_owned(),
    };
    let name = Span::styled(format!(" {} ", view.players[seat].name), styles.strong);
    Line::from(vec![styles.seat_badge(seat), name, Span::styled(state, styles.dim)])
}

fn describe(verdict: MoveVerdict, position: &Position, styles: &Styles) -> (String, Style) {
    let when = |turns| match turns {
        ..=1 => "at once".to_owned(),
        _ => format!("in {}", counted(turns, "turn")),
    };
    match verdict {
        MoveVerdict::Loses { turns } => {
            (format!("loses {}", when(turns)), styles.danger.not_bold())
        }
        MoveVerdict::Draws { turns } => (format!("draws {}", when(turns)), styles.text),
        MoveVerdict::Open { .. } if position.snakes.len() == 1 => {
            ("lives on".to_owned(), styles.good)
        }
        MoveVerdict::Open { score } => {
            let percent = 100.0 / (1.0 + (f64::from(score) / -100.0).exp());
            let what = if position.living().count() > 2 { "of the points" } else { "to win" };
            (format!("{:.0}% {what}", percent.clamp(1.0, 99.0)), styles.good)
        }
        MoveVerdict::Wins { turns } => (format!("wins {}", when(turns)), styles.good.bold()),
    }
}
