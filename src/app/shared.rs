//! What all screens share.

use chrono::{DateTime, Utc};

use super::{Effect, FileJob, LeagueJob, Report, SavedGame, Window};
use crate::config::{Listed, Setting, Settings, Theme};
use crate::game::{Dice, Level};
use crate::league::Standings;
use crate::pilot::PilotChoice;
use crate::pilot::{BotCommand, PilotKind};
use crate::ranking::Name;
use crate::replay::Replay;
use crate::store::{Listing, PersonStats};

/// What the command line hands to the app.
#[derive(Debug)]
pub(crate) struct Start {
    /// The file's, with the flags on top.
    pub(crate) settings: Settings,
    pub(crate) theme: Theme,
    /// The name to use if nobody has chosen one or played before.
    pub(crate) login: Name,
    /// Whether the name comes from the settings file.
    pub(crate) is_name_saved: bool,
    pub(crate) bot: Option<BotCommand>,
    /// Where the seeds and IDs of games come from.
    pub(crate) entropy: u64,
}

/// A list is `None` until it has been loaded.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) settings: Settings,
    pub(crate) theme: Theme,
    pub(crate) window: Window,
    pub(crate) now: DateTime<Utc>,
    /// Who is playing.
    pub(crate) name: Name,
    /// The pilot that Tab calls.
    pub(crate) driver: PilotChoice,
    pub(crate) shows_streets: bool,
    /// A message that stays until the next key.
    pub(crate) notice: Option<String>,
    pub(crate) standings: Standings,
    pub(crate) is_league_busy: bool,
    pub(crate) is_unsaved: bool,
    pub(crate) saved: Option<SavedGame>,
    pub(crate) ghost: Option<Replay>,
    pub(crate) recent: Option<Vec<Listing>>,
    pub(crate) statistics: Option<Vec<PersonStats>>,
    pub(crate) levels: Option<Vec<Listed<Level>>>,
    pub(crate) themes: Vec<Theme>,
    pub(super) is_name_saved: bool,
    bot: Option<BotCommand>,
    has_records: bool,
    dice: Dice,
    pub(super) effects: Vec<Effect>,
}

impl Shared {
    pub(super) fn new(start: Start, window: Window, now: DateTime<Utc>) -> Shared {
        let Start { settings, theme, login, is_name_saved, bot, entropy } = start;
        Shared {
            name: settings.name.clone().unwrap_or(login),
            driver: bot.clone().map_or(PilotChoice::BuiltIn(settings.pilot), PilotChoice::Bot),
            settings,
            theme,
            window,
            now,
            shows_streets: false,
            notice: None,
            standings: Standings::new(None, Vec::new()),
            is_league_busy: true,
            is_unsaved: false,
            saved: None,
            ghost: None,
            recent: None,
            statistics: None,
            levels: None,
            themes: Vec::new(),
            is_name_saved,
            bot,
            has_records: false,
            dice: Dice::new(entropy),
            effects: vec![LeagueJob::Load.into()],
        }
    }

    pub(super) fn ask(&mut self, effect: impl Into<Effect>) {
        self.effects.push(effect.into());
    }

    pub(super) fn random(&mut self) -> u64 {
        self.dice.next_u64()
    }

    /// Applies a setting and saves it, or says why not.
    pub(super) fn change(&mut self, setting: Setting) {
        match self.settings.apply(setting.clone()) {
            Ok(()) => self.ask(FileJob::SaveSetting(setting)),
            Err(clash) => self.notice = Some(format!("{clash}.")),
        }
    }

    /// The pilot after `driver`, going round the built-in ones and the user's own.
    pub(super) fn driver_after(&self, driver: &PilotChoice) -> PilotChoice {
        let built_in = PilotKind::ALL.iter().copied().map(PilotChoice::BuiltIn);
        let mut all: Vec<PilotChoice> =
            built_in.chain(self.bot.clone().map(PilotChoice::Bot)).collect();
        let next =
            all.iter().position(|known| known == driver).map_or(0, |index| (index + 1) % all.len());
        all.swap_remove(next)
    }

    pub(super) fn take_in(&mut self, report: Report) {
        match report {
            Report::Records(records) => {
                let is_first = !std::mem::replace(&mut self.has_records, true);
                if let Some(name) =
                    records.last_name.filter(|_| is_first && self.settings.name.is_none())
                {
                    self.name = name;
                }
                self.standings.set_bests(records.bests);
                (self.saved, self.is_unsaved) = (records.saved, records.is_unsaved);
            }
            Report::League(league) => {
                self.standings.set_league(*league);
                self.is_league_busy = false;
            }
            Report::LeagueFailed(message) => {
                self.is_league_busy = false;
                self.complain(message);
            }
            Report::Failed(message) => self.complain(message),
            Report::Recent(games) => self.recent = Some(games),
            Report::Statistics(people) => self.statistics = Some(people),
            Report::Ghost(replay) => self.ghost = Some(*replay),
            Report::Levels(levels) => self.levels = Some(levels),
            Report::Themes(themes) => {
                self.themes.clear();
                for listed in themes {
                    // The user's own come last, and replace a built-in one of the same name.
                    self.themes.retain(|theme| !theme.id.eq_ignore_ascii_case(&listed.id));
                    match listed.item {
                        Ok(theme) => self.themes.push(theme),
                        Err(message) => self.complain(message),
                    }
                }
            }
            Report::Thoughts { .. } | Report::Replay(_) | Report::AlreadyContinued(_) => {}
        }
    }

    /// Adds to a notice that has not been seen off yet, while there is room.
    fn complain(&mut self, message: String) {
        self.notice = Some(match self.notice.take() {
            Some(earlier) if earlier != message && earlier.lines().count() < 3 => {
                format!("{earlier}\n{message}")
            }
            _ => message,
        });
    }
}
