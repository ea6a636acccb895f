//! What the title offers: a few choices, two of which open a list of more.

use super::super::challenges::Challenges;
use super::super::hall_of_fame::HallOfFame;
use super::super::key_list::KeysAndBrowsers;
use super::super::ladder::LadderScreen;
use super::super::link_key::LinkKey;
use super::super::online::Online;
use super::super::replays::Replays;
use super::super::settings::SettingsScreen;
use super::super::statistics::Statistics;
use super::super::ways::Ways;
use super::super::{ArenaMatch, ArenaSetupScreen, FieldScreen, Leaderboard, Race, Watch};
use super::progress::OwnPlaces;
use super::today::names_within;
use crate::app::{Context, Crowd, Nav, Role, SeatWanted};
use crate::gameplay::{BoardPlan, GamePlan, SavedGame};
use zmica_core::game::{Mode, Variant};
use zmica_core::league::TableId;
use zmica_core::pilot::PilotKind;
use zmica_core::ranking::Name;
use zmica_core::text::counted;
use zmica_match::Steerer;
use zmica_store::LadderBot;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Menu {
    #[default]
    Main,
    Games,
    Records,
}

#[derive(Clone, Copy)]
pub(super) enum Destination {
    Continue,
    Play(Mode),
    Open(Menu),
    Go(fn(&mut Context) -> Nav),
}

/// A line of a menu.
pub(super) struct MenuEntry {
    pub(super) label: &'static str,
    /// A short fact at the end of the line.
    pub(super) detail: String,
    pub(super) pitch: String,
    pub(super) choice: Destination,
}

impl MenuEntry {
    fn new(label: &'static str, pitch: impl Into<String>, choice: Destination) -> MenuEntry {
        MenuEntry { label, detail: String::new(), pitch: pitch.into(), choice }
    }

    fn screen(label: &'static str, pitch: &str, go: fn(&mut Context) -> Nav) -> MenuEntry {
        MenuEntry::new(label, pitch, Destination::Go(go))
    }

    fn detail(self, detail: impl ToString) -> MenuEntry {
        MenuEntry { detail: detail.to_string(), ..self }
    }
}

impl Menu {
    pub(super) fn entries(
        self,
        saved: Option<&SavedGame>,
        progress: &OwnPlaces,
        crowd: &Crowd,
        to_play: usize,
        ladder: &LadderNews,
        context: &Context,
    ) -> Vec<MenuEntry> {
        // It is a server's, so its owner finds it among the records.
        let (is_visitor, ladder) =
            (context.player.role.is_visitor(), ladder_entry(ladder, context));
        match self {
            Menu::Main => saved
                .map(continuing)
                .into_iter()
                .chain(main(progress, crowd, to_play, ladder.filter(|_| is_visitor), context))
                .collect(),
            Menu::Games => games(progress, context),
            Menu::Records => {
                records(context).into_iter().chain(ladder.filter(|_| !is_visitor)).collect()
            }
        }
    }
}

fn continuing(SavedGame { replay, .. }: &SavedGame) -> MenuEntry {
    let (table, apples) = (TableId::of(&replay.setup).title(), counted(replay.apples, "apple"));
    MenuEntry::new(
        "Continue",
        format!("Go on with your game of {table}, at {apples}."),
        Destination::Continue,
    )
    .detail(replay.setup.mode().title())
}

fn main(
    progress: &OwnPlaces,
    crowd: &Crowd,
    to_play: usize,
    ladder: Option<MenuEntry>,
    context: &Context,
) -> Vec<MenuEntry> {
    let (usual, daily) = (Mode::default(), Mode::DAILY);
    let board = format!("{} {}", usual.title(), context.settings.board);
    let pitch = match context.settings.variant {
        Variant::PLAIN => usual.pitch().to_owned(),
        variant => format!("As in your settings: {board}{}.", variant.suffix()),
    };
    let first = [
        MenuEntry::new("Play", pitch, Destination::Play(usual))
            .detail(progress.in_mode(usual).unwrap_or(board)),
        MenuEntry::screen(
            "Watch",
            "From greedy, the artificial idiot, up to a pilot that never loses.",
            |context| {
                let plan = GamePlan::new(Mode::default(), &context.settings);
                Nav::Start(Box::new(Watch::new(plan, context)))
            },
        )
        .detail(context.player.pilot.name()),
        MenuEntry::screen(
            "Leaderboard",
            "Where you stand among people, and among the simulated rivals.",
            |context| Nav::Open(Box::new(Leaderboard::new(None, context))),
        ),
        MenuEntry::new(
            "Today's challenge",
            format!("{}. {}", daily.title(), daily.pitch()),
            Destination::Play(daily),
        )
        .detail(progress.today()),
    ];
    let together = match context.player.role {
        Role::Owner => vec![own_arena("Arena"), field()],
        Role::Member(_) => vec![shared_arena(), field(), online(crowd), challenges(to_play)],
        Role::Guest => vec![shared_arena(), field(), online(crowd)],
    };
    let rest = [
        MenuEntry::new(
            "More games",
            "Sprint, Breakout, mazes, twists, and a race of pilots.",
            Destination::Open(Menu::Games),
        )
        .detail("►"),
        MenuEntry::new(
            "Records",
            "Replays, statistics and the hall of fame.",
            Destination::Open(Menu::Records),
        )
        .detail("►"),
        MenuEntry::screen("Settings", "Name, board, speed, theme and keys.", |context| {
            Nav::Open(Box::new(SettingsScreen::new(context)))
        }),
    ];
    first.into_iter().chain(together).chain(ladder).chain(rest).collect()
}

fn own_arena(label: &'static str) -> MenuEntry {
    MenuEntry::screen(
        label,
        "Up to eight snakes on one board: you, a friend and pilots.",
        |context| Nav::Open(Box::new(ArenaSetupScreen::new(context))),
    )
}

fn shared_arena() -> MenuEntry {
    MenuEntry::screen(
        "Arena",
        "Meet the others on one board. Pilots fill the empty seats.",
        |context| Nav::Start(Box::new(ArenaMatch::shared(SeatWanted::Any, context))),
    )
}

fn field() -> MenuEntry {
    MenuEntry::screen(Mode::FIELD.title(), Mode::FIELD.pitch(), |context| {
        Nav::Start(Box::new(FieldScreen::new(true, context)))
    })
}

/// Whether there is a ladder, and the member's own bot on it.
#[derive(Default)]
pub(super) struct LadderNews {
    pub(super) exists: bool,
    pub(super) own: Option<LadderBot>,
}

fn ladder_entry(LadderNews { exists, own }: &LadderNews, context: &Context) -> Option<MenuEntry> {
    let pitch = "Members' bots, which play day and night. Watch them, or take one on.";
    let detail = own.as_ref().map(|bot| match bot.is_resting(context.now) {
        true => "your bot rests".to_owned(),
        false => format!("your bot: {}", bot.rating),
    });
    let entry =
        MenuEntry::screen("Ladder", pitch, |_| Nav::Open(Box::new(LadderScreen::default())));
    exists.then(|| entry.detail(detail.unwrap_or_default()))
}

fn challenges(to_play: usize) -> MenuEntry {
    let pitch = "One try at someone's game, and how you stand against each person.";
    MenuEntry::screen("Challenges", pitch, |_| Nav::Open(Box::new(Challenges::default())))
        .detail(if to_play > 0 { format!("{to_play} to play") } else { String::new() })
}

/// Its line names as many of the others as fit.
fn online(crowd: &Crowd) -> MenuEntry {
    let names: Vec<&Name> = crowd.first.iter().map(|presence| &presence.name).collect();
    let within = |columns: usize| match crowd.count {
        0 => "only you".to_owned(),
        count => names_within(&names, count, columns),
    };
    let pitch = format!("Watch someone, or invite them to a duel: {}.", within(28));
    MenuEntry::screen("Online", &pitch, |_| Nav::Open(Box::new(Online::default())))
        .detail(within(18))
}

fn games(progress: &OwnPlaces, context: &Context) -> Vec<MenuEntry> {
    let others =
        Mode::ALL.into_iter().filter(|mode| ![Mode::default(), Mode::DAILY].contains(mode));
    let mode = |mode: Mode| {
        MenuEntry::new(mode.title(), mode.pitch(), Destination::Play(mode))
            .detail(progress.in_mode(mode).unwrap_or_default())
    };
    let screens = [
        MenuEntry::screen(
            "Mazes and twists",
            "Walls, portals, poison, more apples: mix your own game.",
            |context| Nav::Open(Box::new(Ways::new(context))),
        ),
        MenuEntry::screen("Race two pilots", "Side by side, on the same seed.", race),
    ];
    let arena = context.player.role.is_visitor().then(|| own_arena("Your own arena"));
    others.map(mode).chain(arena).chain(screens).collect()
}

fn race(context: &mut Context) -> Nav {
    let plan = GamePlan::on(Mode::default(), BoardPlan::Fit(context.settings.edges));
    let champion = Steerer::SoloPilot(PilotKind::CHAMPION);
    let challenger = match context.player.pilot.clone() {
        pilot if pilot == champion => Steerer::SoloPilot(PilotKind::CAUTIOUS),
        pilot => pilot,
    };
    Nav::Start(Box::new(Race::new(plan, [challenger, champion], context)))
}

fn records(context: &Context) -> Vec<MenuEntry> {
    let mut entries = vec![
        MenuEntry::screen("Replays", "Watch a recent game again, or take it over.", |_| {
            Nav::Open(Box::new(Replays::default()))
        }),
        MenuEntry::screen("Statistics", "Your games, your bests, and how you die.", |context| {
            Nav::Open(Box::new(Statistics::new(context)))
        }),
        MenuEntry::screen("Hall of fame", "Who has won each week and month.", |_| {
            Nav::Open(Box::new(HallOfFame::default()))
        }),
    ];
    if let Role::Member(_) = context.player.role {
        entries.push(MenuEntry::screen(
            "Link another key",
            "Be yourself on another computer too.",
            |context| Nav::Open(Box::new(LinkKey::new(context))),
        ));
        entries.push(MenuEntry::screen(
            "Keys and browsers",
            "See and remove what plays as you.",
            |_| Nav::Open(Box::new(KeysAndBrowsers::default())),
        ));
    }
    entries
}
