//! The leaderboard: tables, a selection in one of them, search and seasons.

use std::time::Duration;

use super::{Behaviour, Nav, Title, cycled, scrolled};
use crate::app::fit::leaderboard_rows;
use crate::app::text_field::Typed;
use crate::app::{Command, FileJob, LeagueJob, Shared, TextField, WantedReplay};
use crate::config::{Action, Key};
use crate::game::Mode;
use crate::league::{Ladder, League, PlayerKind, Row, TableId};
use crate::ranking::Rank;

/// How often to look for another window's changes.
const REFRESH_PERIOD: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub(crate) enum Prompt {
    /// `from` is where Esc goes back to.
    Find {
        field: TextField,
        from: usize,
    },
    EndSeason,
}

#[derive(Debug)]
pub(crate) struct Leaderboard {
    pub(crate) table: TableId,
    /// An index into the rows that are shown.
    pub(crate) selected: usize,
    pub(crate) prompt: Option<Prompt>,
    /// The ranks that are shown, while only people are.
    pub(crate) people: Option<Vec<Rank>>,
    /// The player who stays selected when ranks change. `None` is whoever is playing.
    following: Option<String>,
    /// A table that has a tab even while it is empty.
    home: TableId,
}

impl Leaderboard {
    /// Opens on `table`, or where the player scored last. With no score anywhere, on the league.
    pub(crate) fn new(table: Option<TableId>, cx: &mut Shared) -> Leaderboard {
        let scored = cx
            .standings
            .tables()
            .filter_map(|id| Some((cx.standings.ladder(id).own_row(&cx.name)?.played_at, id)));
        let latest = scored.max().map(|(_, id)| id.clone());
        let is_worth_seeing = |id: &TableId| latest.is_some() || cx.standings.ladder(id).len() > 0;
        let opened = table.clone().filter(is_worth_seeing).or(latest.clone());
        let mut leaderboard = Leaderboard {
            table: opened.unwrap_or(TableId::league(League::MODES[0])),
            selected: 0,
            prompt: None,
            people: None,
            following: None,
            home: table
                .filter(|id| !id.mode.has_rivals())
                .unwrap_or_else(|| Title::table_of(Mode::default(), cx)),
        };
        leaderboard.refresh(cx);
        leaderboard.tick(cx);
        leaderboard
    }

    pub(crate) fn tabs(&self, cx: &Shared) -> Vec<TableId> {
        let mut tabs: Vec<TableId> =
            cx.standings.tables().chain([&self.home, &self.table]).cloned().collect();
        tabs.sort();
        tabs.dedup();
        tabs
    }

    pub(crate) fn ladder<'a>(&self, cx: &'a Shared) -> Ladder<'a> {
        cx.standings.ladder(&self.table)
    }

    /// The number of rows that are shown.
    pub(crate) fn len(&self, cx: &Shared) -> usize {
        self.people.as_ref().map_or(self.ladder(cx).len(), Vec::len)
    }

    pub(crate) fn row(&self, index: usize, cx: &Shared) -> Option<Row> {
        self.ladder(cx)
            .row(self.people.as_ref().map_or(Some(index + 1), |ranks| ranks.get(index).copied())?)
    }

    fn select(&mut self, index: usize, cx: &Shared) {
        self.selected = index.min(self.len(cx).saturating_sub(1));
        self.following = self.row(self.selected, cx).map(|row| row.name);
    }

    /// Goes to `rank`, and shows everyone again if it is hidden.
    fn go_to(&mut self, rank: Rank, cx: &Shared) {
        self.people.take_if(|ranks| !ranks.contains(&rank));
        self.select(self.index_of(rank), cx);
    }

    fn index_of(&self, rank: Rank) -> usize {
        self.people
            .as_ref()
            .map_or(rank.saturating_sub(1), |ranks| ranks.binary_search(&rank).unwrap_or(0))
    }

    fn search(&mut self, cx: &Shared) {
        let ladder = self.ladder(cx);
        let Some(Prompt::Find { field, from }) = &mut self.prompt else { return };
        let (text, from) = (field.text().trim(), *from);
        if matches!(text, "" | "#") {
            return self.select(from, cx);
        }
        let number = text
            .strip_prefix('#')
            .and_then(|digits| digits.replace(',', "").trim().parse::<u128>().ok());
        let found = number
            .map(|rank| rank.min(ladder.len() as u128).max(1) as Rank)
            .or_else(|| ladder.search(text));
        field.problem = found.is_none().then(|| "nobody's name starts so".to_owned());
        found.into_iter().for_each(|rank| self.go_to(rank, cx));
    }

    fn open_replay(&self, cx: &mut Shared) {
        let Some(row) = self.row(self.selected, cx) else { return };
        match row.name.parse().ok().filter(|_| row.kind != PlayerKind::Simulated) {
            Some(name) => cx.ask(FileJob::OpenReplay(WantedReplay::Best(self.table.clone(), name))),
            None => {
                cx.notice =
                    Some(format!("{} is simulated, so there is no game to watch.", row.name))
            }
        }
    }
}

impl Behaviour for Leaderboard {
    fn commands(&self, cx: &Shared) -> Vec<Command> {
        match self.prompt {
            Some(Prompt::Find { .. }) => return Command::TEXT_FIELD.to_vec(),
            Some(Prompt::EndSeason) => {
                return vec![
                    Command::new(&[Action::Confirm], "end the season"),
                    Command::new(&[Action::Back], "cancel"),
                ];
            }
            None => {}
        }
        let has_replay =
            self.row(self.selected, cx).is_some_and(|row| row.kind != PlayerKind::Simulated);
        let mut commands =
            vec![Command::BACK, Command::new(&[Action::Left, Action::Right], "table")];
        commands.extend(has_replay.then_some(Command::new(&[Action::Confirm], "replay")));
        commands.extend([
            Command::new(&[Action::Find], "find"),
            Command::new(&[Action::Me], "me"),
            Command::new(
                &[Action::People],
                if self.people.is_some() { "everyone" } else { "people" },
            ),
            Command::new(&[Action::Season], "season"),
            Command::new(&[Action::Up, Action::Down], "scroll"),
            Command::new(&[Action::PageUp, Action::PageDown], "page"),
            Command::new(&[Action::First, Action::Last], "top, end"),
        ]);
        commands
    }

    fn act(&mut self, action: Action, cx: &mut Shared) -> Nav {
        match action {
            Action::Back => return Nav::Pop,
            Action::Confirm => self.open_replay(cx),
            Action::Left | Action::Right => {
                self.table =
                    cycled(&self.tabs(cx), &self.table, action).unwrap_or(&self.table).clone();
                self.refresh(cx);
            }
            Action::Find => {
                self.prompt =
                    Some(Prompt::Find { field: TextField::default(), from: self.selected })
            }
            Action::Me => match self.ladder(cx).own_row(&cx.name) {
                Some(row) => self.go_to(row.rank, cx),
                None => {
                    cx.notice =
                        Some(format!("{} has no score in {} yet.", cx.name, self.table.title()))
                }
            },
            Action::People => {
                self.people = self.people.is_none().then(Vec::new);
                self.refresh(cx);
            }
            Action::Season if !cx.is_league_busy => self.prompt = Some(Prompt::EndSeason),
            Action::Up
            | Action::Down
            | Action::PageUp
            | Action::PageDown
            | Action::First
            | Action::Last => {
                self.select(
                    scrolled(
                        self.selected,
                        self.len(cx),
                        leaderboard_rows(cx.window).into(),
                        action,
                    ),
                    cx,
                );
            }
            _ => {}
        }
        Nav::Stay
    }

    fn is_capturing(&self) -> bool {
        self.prompt.is_some()
    }

    fn capture(&mut self, key: Key, cx: &mut Shared) -> Nav {
        match &mut self.prompt {
            Some(Prompt::Find { field, from }) => match (field.press(key), *from) {
                (Typed::Edit, _) => {
                    self.search(cx);
                    return Nav::Stay;
                }
                (Typed::Cancel, from) => self.select(from, cx),
                (Typed::Done, _) => {}
            },
            Some(Prompt::EndSeason) if matches!(key.folded(), Key::Enter | Key::Char('y')) => {
                cx.is_league_busy = true;
                cx.ask(LeagueJob::PlaySeason);
            }
            _ => {}
        }
        self.prompt = None;
        Nav::Stay
    }

    fn paste(&mut self, text: &str, cx: &mut Shared) {
        if let Some(Prompt::Find { field, .. }) = &mut self.prompt {
            field.paste(text);
            self.search(cx);
        }
    }

    fn tick_period(&self, _cx: &Shared) -> Option<Duration> {
        Some(REFRESH_PERIOD)
    }

    fn tick(&mut self, cx: &mut Shared) -> Nav {
        cx.ask(FileJob::Refresh);
        cx.ask(LeagueJob::Refresh);
        Nav::Stay
    }

    fn refresh(&mut self, cx: &Shared) {
        let ladder = self.ladder(cx);
        self.people = self.people.as_ref().map(|_| ladder.people());
        let followed = self
            .following
            .as_ref()
            .and_then(|name| ladder.standing(name))
            .map(|standing| standing.row);
        self.selected =
            followed.or_else(|| ladder.own_row(&cx.name)).map_or(0, |row| self.index_of(row.rank));
    }
}
