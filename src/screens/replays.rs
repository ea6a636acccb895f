//! The list of recent games and rounds of the arena.

use std::cmp::Reverse;

use anyhow::Context as _;
use chrono::{DateTime, Utc};
use ratatui::Frame;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::text::Text;
use ratatui::widgets::Row;

use super::viewer_of;
use crate::app::{Binding, Context, Keys, Loaded, Nav, Reply, Screen};
use crate::config::Action;
use crate::widgets::{Page, Placeholder, ScrollTable, Selection, Window, right};
use zmica_core::ranking::Name;
use zmica_core::replay::{AnyReplay, Round, Steering};
use zmica_core::text::{counted, shortened};
use zmica_store::Listing;

struct ListedReplay {
    played_at: DateTime<Utc>,
    /// Who played, what, for how much, and how it ended.
    words: [String; 4],
    kept: KeptReplay,
}

enum KeptReplay {
    /// A game is read when it is opened, by its number in the store.
    Game(i64),
    Round(Box<Round>),
}

impl ListedReplay {
    fn of_game(listed: Listing) -> ListedReplay {
        let ending = match listed.steering {
            Steering::Assisted => "assisted",
            _ if !listed.ranked => "unranked",
            _ => listed.ending.phrase(),
        };
        let Listing { game, number, .. } = listed;
        let (title, score) = (game.table.title(), game.table.shown(game.score));
        let who = game
            .origin
            .mark()
            .map_or(game.name.to_string(), |mark| format!("{} ({mark})", game.name));
        let words = [who, title, score, ending.to_owned()];
        ListedReplay { played_at: game.played_at, words, kept: KeptReplay::Game(number) }
    }

    /// `number` is what `zmica replay export --round` takes.
    fn of_round((round, number): (Round, usize)) -> ListedReplay {
        let (names, end) = (round.names(), round.play_out());
        let names = names.iter().map(Name::as_str).collect::<Vec<_>>().join(", ");
        let words = [
            names,
            format!("Arena round {number}"),
            counted(end.turn, "turn"),
            round.outcome(&end),
        ];
        ListedReplay { played_at: round.played_at, words, kept: KeptReplay::Round(Box::new(round)) }
    }
}

#[derive(Default)]
pub(super) struct Replays {
    rows: Loaded<Vec<ListedReplay>>,
    selection: Selection,
    opening: Loaded<AnyReplay>,
}

impl Replays {
    fn rows(&self) -> &[ListedReplay] {
        self.rows.get().map_or(&[], Vec::as_slice)
    }

    fn scroll(&mut self, action: Action, _: &mut Context) {
        self.selection.scroll(action, self.rows().len());
    }

    fn open(&mut self, _: Action, context: &mut Context) {
        match self.rows().get(self.selection.index()).map(|row| &row.kept) {
            Some(&KeptReplay::Game(number)) => self.opening.ask_store(context, move |store| {
                let replay = store.replay(number)?.context("That game is no longer kept.")?;
                Ok(AnyReplay::Solo(replay.verified()?))
            }),
            Some(KeptReplay::Round(round)) => {
                context.go(Nav::Open(viewer_of(AnyReplay::Round(Round::clone(round)))));
            }
            None => {}
        }
    }
}

impl Keys for Replays {
    fn bindings(&self) -> Vec<Binding<Replays>> {
        vec![
            Binding::scrolling("choose", Replays::scroll).when(self.rows().len() > 1),
            Binding::new(&[Action::Confirm], "replay", Replays::open).when(!self.rows().is_empty()),
            Binding::back(),
        ]
    }
}

impl Screen for Replays {
    fn load(&mut self, context: &mut Context) {
        let whose = context.player.whose();
        self.rows.ask_store(context, move |store| {
            let games = store.recent(&whose)?.into_iter();
            let games =
                games.filter(|it| it.game.table.mode.has_replays()).map(ListedReplay::of_game);
            let rounds = store.rounds(&whose)?.into_iter().zip(1..).map(ListedReplay::of_round);
            let mut rows: Vec<ListedReplay> = games.chain(rounds).collect();
            rows.sort_by_key(|row| Reverse(row.played_at));
            Ok(rows)
        });
    }

    fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        self.rows.receive(reply);
        self.opening.receive(reply);
        if let Some(replay) = self.opening.take() {
            context.go(Nav::Open(viewer_of(replay)));
        }
    }

    fn click(&mut self, position: Position, _: &mut Context) -> Option<Action> {
        self.selection.click(position).then_some(Action::Confirm)
    }

    fn about(&self) -> Vec<String> {
        let words = "The last 50 games and 100 rounds of the arena that were played here, and as many \
                     that were imported. Times are in UTC. A best score's replay stays in the leaderboard for good.";
        vec![words.to_owned()]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let styles = &context.styles;
        let page = Page::new("Replays", Window::new(100, 54), styles);
        let body = page.body(area);
        frame.render_widget(&page, area);
        let Some(games) = self.rows.get() else { return };
        if games.is_empty() {
            let words = "No games yet. The last 50 that people play are kept here.";
            return frame.render_widget(Placeholder(Text::styled(words, styles.dim)), body);
        }
        // A narrow window does without the last column, and then without the time of day.
        let (date_format, widths): (&str, &[u16]) = match body.width {
            90.. => ("%Y-%m-%d %H:%M", &[17, 16, 26, 13, 13]),
            76.. => ("%m-%d %H:%M", &[12, 16, 16, 13, 13]),
            60.. => ("%m-%d %H:%M", &[11, 14, 16, 13]),
            _ => ("%m-%d", &[5, 8, 10, 13]),
        };
        let row = |index: usize| {
            let ListedReplay { played_at, words: [who, what, score, end], .. } = &games[index];
            Row::new([
                played_at.format(date_format).to_string().into(),
                shortened(who, widths[1].into()).into(),
                shortened(what, widths[2].into()).into(),
                right(score.clone()),
                format!(" {end}").into(),
            ])
        };
        let header = ["UTC".into(), "name".into(), "game".into(), right("score"), " end".into()];
        let table = ScrollTable {
            header: Some(Row::new(header)),
            widths: &Constraint::from_lengths(widths.iter().copied()),
            count: games.len(),
            row,
            styles,
        };
        frame.render_stateful_widget(table, body, &mut self.selection);
    }
}
