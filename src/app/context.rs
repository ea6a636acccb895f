//! What all screens share, and how they ask for anything else.

use chrono::{DateTime, NaiveDate, Utc};

use super::{Effect, Nav, Role, Screen, Ticket};
use crate::config::{Action, BoardChoice, Capabilities, Setting, Settings, Theme};
use crate::widgets::{Glide, Styles, Window, key_label};
use zmica_core::game::Setup;
use zmica_core::league::Calendar;
use zmica_core::pilot::PilotKind;
use zmica_core::ranking::Name;
use zmica_match::Steerer;
use zmica_store::{KeyFingerprint, Whose};

/// What a host hands to a new session.
pub(crate) struct Start {
    /// The file's, with the flags on top.
    pub(crate) settings: Settings,
    pub(crate) theme: Theme,
    pub(crate) capabilities: Capabilities,
    /// The name to use if nobody has chosen one or played before.
    pub(crate) login: Name,
    pub(crate) role: Role,
    pub(crate) bot: Option<Steerer>,
    pub(crate) entropy: Entropy,
    /// As far as it is known yet. The app follows the tables' own from then on.
    pub(crate) calendar: Calendar,
}

/// Where the seeds and IDs of games come from. Replays show those, so the next number must not
/// follow from the earlier ones.
type Entropy = Box<dyn FnMut() -> u64 + Send>;

/// Who is playing.
#[derive(Debug)]
pub(crate) struct Player {
    pub(crate) name: Name,
    pub(crate) role: Role,
    /// The key or browser that a visitor has come by.
    pub(crate) key: Option<KeyFingerprint>,
    /// False while the name is only the login name.
    pub(crate) has_chosen_name: bool,
    /// The pilot that Tab calls.
    pub(crate) pilot: Steerer,
    /// Their own program, if they have brought one.
    bot: Option<Steerer>,
}

impl Player {
    /// Whose games the lists show. People who share a machine see each other's.
    pub(crate) fn whose(&self) -> Whose {
        match self.role {
            Role::Owner => Whose::Everyone,
            Role::Member(_) | Role::Guest => Whose::Only(self.name.clone()),
        }
    }

    /// The pilot after `pilot`, going round the built-in ones and the player's own.
    pub(crate) fn pilot_after(&self, pilot: &Steerer) -> Steerer {
        let built_in = PilotKind::ALL.iter().copied().map(Steerer::SoloPilot);
        let mut all: Vec<Steerer> = built_in.chain(self.bot.clone()).collect();
        let next = all.iter().position(|known| known == pilot).map_or(0, |index| index + 1);
        all.swap_remove(next % all.len())
    }
}

pub(crate) struct Context {
    pub(crate) settings: Settings,
    pub(crate) styles: Styles,
    pub(crate) player: Player,
    pub(crate) now: DateTime<Utc>,
    pub(crate) calendar: Calendar,
    pub(crate) window: Window,
    /// How much of the time from the last tick to the next has passed, if snakes are to glide.
    pub(crate) glide: Option<Glide>,
    pub(crate) capabilities: Capabilities,
    /// Whether the server is so full that it does without gliding and the title's demo.
    pub(crate) is_crowded: bool,
    /// Who has invited the visitor to a duel, and has no answer yet.
    pub(crate) inviter: Option<Name>,
    /// As its file has it. `styles` has what the terminal shows of it.
    theme: Theme,
    entropy: Entropy,
    tickets: u64,
    /// What has been asked for while the present event is handled. The app empties it.
    pub(crate) requests: Requests,
}

#[derive(Default)]
pub(crate) struct Requests {
    pub(crate) effects: Vec<Effect>,
    pub(crate) nav: Option<Nav>,
    pub(crate) notices: Vec<String>,
    pub(super) change: ScreenChange,
}

/// How much of the screen has to be drawn again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ScreenChange {
    /// Nothing that cannot wait for the next frame.
    Nothing,
    /// Only what [`Screen::draw_step`] draws.
    Step,
    #[default]
    Anything,
}

impl Context {
    pub(crate) fn new(start: Start, window: Window, now: DateTime<Utc>) -> Context {
        let Start { settings, theme, capabilities, login, role, bot, entropy, calendar } = start;
        let player = Player {
            name: settings.name.clone().unwrap_or(login),
            role,
            key: None,
            has_chosen_name: settings.name.is_some(),
            pilot: bot.clone().unwrap_or(Steerer::SoloPilot(settings.pilot)),
            bot,
        };
        Context {
            styles: Styles::of(
                capabilities.degrade(theme.clone(), settings.glyphs),
                settings.effects,
            ),
            glide: None,
            is_crowded: false,
            inviter: None,
            settings,
            capabilities,
            theme,
            player,
            now,
            calendar,
            window,
            entropy,
            tickets: 0,
            requests: Requests::default(),
        }
    }

    /// In the league's time zone.
    pub(crate) fn today(&self) -> NaiveDate {
        self.calendar.day_at(self.now)
    }

    pub(crate) fn todays_challenge(&self) -> Setup {
        self.calendar.challenge(self.today(), self.now)
    }

    /// Whether this player may have of a game on `setup` only what playing it shows. The owner has
    /// the database, so nothing can be kept from them.
    pub(crate) fn keeps_secret(&self, setup: &Setup) -> bool {
        self.player.role.is_visitor() && self.calendar.is_secret(setup, self.now)
    }

    pub(crate) fn ask(&mut self, effect: Effect) {
        self.requests.effects.push(effect);
    }

    pub(crate) fn go(&mut self, nav: Nav) {
        self.requests.nav = Some(nav);
    }

    /// See [`Nav::Open`].
    pub(crate) fn open(&mut self, screen: impl Screen) {
        self.go(Nav::Open(Box::new(screen)));
    }

    /// See [`Nav::Start`].
    pub(crate) fn start(&mut self, screen: impl Screen) {
        self.go(Nav::Start(Box::new(screen)));
    }

    /// See [`Nav::Become`].
    pub(crate) fn turn_into(&mut self, screen: impl Screen) {
        self.go(Nav::Become(Box::new(screen)));
    }

    /// This event has changed no more than that.
    pub(crate) fn changes_only(&mut self, change: ScreenChange) {
        self.requests.change = change;
    }

    /// Shows a message until the next key.
    pub(crate) fn notify(&mut self, message: impl Into<String>) {
        self.requests.notices.push(message.into());
    }

    /// Applies a setting and saves it, or says why not.
    pub(crate) fn change(&mut self, setting: Setting) {
        if let Setting::Board(BoardChoice::Fixed(size)) = setting
            && let Err(limit) = self.player.role.check_board(size)
        {
            return self.notify(format!("Not changed: {limit}."));
        }
        match self.settings.apply(setting.clone()) {
            Ok(()) => self.ask(Effect::SaveSetting(setting)),
            Err(clash) => self.notify(format!("{clash}.")),
        }
        self.use_theme(self.theme.clone());
    }

    /// From now on, and at the next start.
    pub(crate) fn play_as(&mut self, name: Name) {
        self.change(Setting::Name(name.clone()));
        self.player.name = name;
        self.player.has_chosen_name = true;
    }

    pub(crate) fn use_theme(&mut self, theme: Theme) {
        let shown = self.capabilities.degrade(theme.clone(), self.settings.glyphs);
        self.styles = Styles::of(shown, self.settings.effects);
        self.theme = theme;
    }

    pub(crate) fn random(&mut self) -> u64 {
        (self.entropy)()
    }

    pub(crate) fn new_ticket(&mut self) -> Ticket {
        self.tickets += 1;
        Ticket(self.tickets)
    }

    /// The key to name in a sentence about `action`.
    pub(crate) fn key_of(&self, action: Action) -> String {
        self.settings.keys.keys(action).next().map_or("(no key)".to_owned(), key_label)
    }
}
