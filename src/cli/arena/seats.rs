//! Reading `--player`.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::config::Settings;
use zmica_core::pilot::arena::{ArenaPilot, ArenaView};
use zmica_core::pilot::{PilotKind, tell_apart};
use zmica_match::{Seat, Steerer, is_url};

pub(super) const PERSON: &str = "me";
/// A second `me`, as the set-up screen calls them.
const GUEST: &str = "guest";

/// One for each `--player`, with names that differ. Every bot is known to be there.
pub(super) fn read(players: &[String], timeout: Duration) -> Result<Vec<Seat>> {
    let seat = |player: &String| read_one(player, timeout).context("--player");
    let mut seats = players.iter().map(seat).collect::<Result<Vec<Seat>>>()?;
    let is_me = |seat: &&mut Seat| seat.steerer == Steerer::Person && seat.name.as_str() == PERSON;
    for seat in seats.iter_mut().filter(is_me).skip(1) {
        seat.name = GUEST.parse()?;
    }
    let mut by_claim: Vec<(&mut Seat, &String)> = seats.iter_mut().zip(players).collect();
    // A name that was given is kept before one that was made up.
    by_claim.sort_by_key(|(_, player)| split_name(player.trim()).0.is_none());
    tell_apart(by_claim.into_iter().map(|(seat, _)| &mut seat.name).collect());
    Ok(seats)
}

pub(super) fn is_person(player: &str) -> bool {
    split_name(player.trim()).1.eq_ignore_ascii_case(PERSON)
}

/// A `--player` that is only asked about positions.
pub(in crate::cli) fn read_bot(player: &str) -> Result<Seat> {
    ensure!(!is_person(player), "--player: only a pilot or a bot can be asked, not `{PERSON}`");
    read_one(player, ArenaView::USUAL_TIMEOUT).context("--player")
}

fn read_one(player: &str, timeout: Duration) -> Result<Seat> {
    let (given_name, text) = split_name(player.trim());
    ensure!(!text.is_empty(), "the seat is empty; {}", kinds_of_seat());
    let pilot = ArenaPilot::named(text)?;
    let steerer = if is_person(player) {
        Steerer::Person
    } else if let Some(pilot) = pilot {
        Steerer::Pilot(pilot)
    } else if let Ok(solo) = text.parse::<PilotKind>() {
        bail!("{solo} only plays alone; the arena's pilots are {}", pilot_names());
    } else {
        Steerer::bot(text, timeout).map_err(|error| match is_url(text) {
            true => error,
            false => anyhow!("{error:#}\n{}", advice(given_name, text)),
        })?
    };
    let name = match given_name {
        Some(name) if steerer == Steerer::Person => {
            Settings::person_name(name).map_err(|reason| anyhow!("`{name}=`: {reason}"))?
        }
        Some(name) => name.parse().with_context(|| format!("`{name}=`"))?,
        None => steerer.name(),
    };
    Ok(Seat { name, steerer })
}

/// What comes before `=`, if that is a name, and the rest.
fn split_name(player: &str) -> (Option<&str>, &str) {
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_.+@#".contains(c))
    };
    match player.split_once('=') {
        Some((name, rest)) if is_name(name) => (Some(name), rest.trim()),
        _ => (None, player),
    }
}

/// For a seat that was read as a command, and is none.
fn advice(given_name: Option<&str>, text: &str) -> String {
    match given_name {
        Some(name) if text.contains(' ') => format!(
            "`{name}=` names the seat; to set a variable, put a name first: 'mine={name}={text}'"
        ),
        _ => kinds_of_seat(),
    }
}

fn kinds_of_seat() -> String {
    format!("a seat is {PERSON}, {}, a URL that begins with http://, or a command", pilot_names())
}

fn pilot_names() -> String {
    ArenaPilot::ALL.iter().map(|pilot| pilot.name).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_word_before_the_equals_sign_is_a_name() {
        assert_eq!(split_name("v_2-đ=A=1 ./bot"), (Some("v_2-đ"), "A=1 ./bot"));
        for player in ["./bot --depth=3", "http://host/?key=1", "=greedy"] {
            assert_eq!(split_name(player), (None, player));
        }
        assert_eq!(split_name("v1.2=http://host"), (Some("v1.2"), "http://host"));
    }

    fn names(players: &str) -> String {
        let players: Vec<String> = players.split(' ').map(str::to_owned).collect();
        let seats = read(&players, Duration::ZERO).unwrap();
        seats.iter().map(|seat| seat.name.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn equal_names_are_numbered_past_those_that_are_taken() {
        assert_eq!(names("greedy GREEDY greedy-2=cautious"), "greedy greedy-3 greedy-2");
        assert_eq!(names("greedy greedy=cautious"), "greedy-2 greedy");
        assert_eq!(
            names("sixteen_letters_=greedy sixteen_letters_=greedy"),
            "sixteen_letters_ sixteen_letter-2"
        );
    }

    #[test]
    fn a_second_person_without_a_name_is_the_guest() {
        assert_eq!(names("me greedy ME"), "me greedy guest");
        assert_eq!(names("ana=me me"), "ana me");
    }
}
