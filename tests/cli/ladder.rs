//! The ladder, from end to end with OpenSSH's client. Its games run at the lowest priority, so most
//! of these want a quiet machine. `.ci/ladder` runs them.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::browser::FakeBrowser;
use crate::common::{Home, Ran, assert_contains, binary, in_repository};
use crate::serving::{Server, signal};
use crate::ssh::Link;

/// It tells of each try on standard error, and then plays as the starter does.
const ESCAPER: &str = r#"
import os, socket, sys
def attempt(name, action):
    try:
        action()
        print(name, "OPEN", file=sys.stderr)
    except OSError:
        print(name, "shut", file=sys.stderr)
attempt("own", lambda: open(__file__).read())
attempt("database", lambda: open("DATA/league.bin").read(1))
attempt("key", lambda: open("DATA/ssh_host_ed25519_key").read())
attempt("neighbours", lambda: os.listdir(".."))
attempt("write", lambda: open("DATA/escaped", "w"))
attempt("network", lambda: socket.create_connection(("127.0.0.1", PORT)))
attempt("priority", lambda: os.nice(-1))
print("nice", os.getpriority(os.PRIO_PROCESS, 0), "cores", len(os.sched_getaffinity(0)), file=sys.stderr)
print("variables", [name for name in os.environ if "ZMICA" in name], "\x1b[2J<b>", file=sys.stderr)
"#;

fn starter() -> String {
    fs::read_to_string(in_repository("examples/my_bot.py")).unwrap()
}

/// Runs `script` in the server's folder, where `ana`, `bo` and `eve` are `ssh` with their keys.
fn shell(server: &Server, script: &str) -> Ran {
    let port = server.address.port();
    let people = ["ana", "bo", "eve"].map(|name| {
        format!(
            "[ -e {name}.key ] || ssh-keygen -q -N '' -t ed25519 -f {name}.key
            {name}() {{ ssh -F none -p {port} -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null \
            -o IdentityAgent=none -o IdentitiesOnly=yes -o LogLevel=error -i {name}.key {name}@127.0.0.1 \"$@\"; }}\n"
        )
    });
    let path =
        format!("{}:{}", binary().with_file_name("").display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.current_dir(server.home.path("")).env("PATH", path).env("ZMICA_DATA_DIR", "laptop");
    let ran = shell.args(["-c", &(people.concat() + script)]).output().unwrap();
    let [stdout, stderr] = [ran.stdout, ran.stderr].map(|it| String::from_utf8(it).unwrap());
    Ran { code: ran.status.code(), stdout, stderr }
}

fn row_of(server: &Server, name: &str) -> Value {
    server.owner(&format!("ladder {name} --json")).json().remove(0)
}

fn games_of(server: &Server, name: &str) -> u64 {
    row_of(server, name)["games"].as_u64().unwrap()
}

/// Seldom, since looking takes the cores from the ladder.
#[track_caller]
fn in_the_end(server: &Server, what: &str, has_happened: impl Fn() -> bool) {
    let began = Instant::now();
    while !has_happened() {
        assert!(began.elapsed().as_secs() < 600, "waited in vain until {what}\n{}", server.log());
        std::thread::park_timeout(Duration::from_millis(300));
    }
}

fn judge_of(server: &Server) -> Option<u32> {
    let threads = fs::read_dir(format!("/proc/{}/task", server.process())).unwrap().flatten();
    let children = threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok());
    let is_judge = |child: &&str| {
        fs::read_to_string(format!("/proc/{child}/cmdline")).is_ok_and(|it| it.contains("--judge"))
    };
    children.collect::<String>().split_whitespace().find(is_judge)?.parse().ok()
}

#[tokio::test]
async fn without_the_flag_nothing_is_run_and_with_it_nothing_of_a_guests_or_past_a_limit() {
    let server = Server::start("");
    let marker = server.home.path("ran");
    let bot = format!("touch {}", marker.display());
    let refusal = server.link("ana", 1).await.run("bot submit bot.sh", &bot).await.refused();
    assert_contains(&refusal, "--bots");
    assert!(judge_of(&server).is_none() && !marker.exists());
    assert_contains(&server.home.run("serve --bots --trust").failed(2), "--trust");

    let server = Server::start("--bots --max-submissions 2");
    let (guest, ana) =
        (Link::open(server.address, "x", None).await.unwrap(), server.link("ana", 1).await);
    assert_contains(&guest.run("bot submit bot.py", &starter()).await.refused(), "you are a guest");
    for (command, input, words) in [
        ("bot submit http://127.0.0.1:1/bot.py", "", "never a URL"),
        ("bot submit ..", "", "your file's name"),
        ("bot submit bot.py", "", "bot submit bot.py < bot.py"),
        ("bot submit bots.toml", "[bots]\na = 'true'", "it has no program"),
        ("bot submit bot.py", "pass", "the limit is 2 submissions a day"),
        ("bot status", "", "ana has no bot"),
        ("bot log bo", "", "own author"),
        ("ladder --database postgres://x", "", "not allowed"),
    ] {
        assert_contains(&ana.run(command, input).await.refused(), words);
    }
    let table = guest.run("ladder --json", "").await.ok();
    assert_eq!(table, server.owner("ladder --json").ok());
    assert_eq!(table.matches(r#""kind":"pilot""#).count(), 3);
    assert_contains(
        &table,
        r#"{"rank":2,"name":"cautious","kind":"pilot","rating":1500,"rating_error":0,"games":0,"provisional":false}"#,
    );
}

#[test]
fn a_starter_replaces_no_file() {
    let home = Home::new();
    assert_contains(&home.run("bot new").ok(), "bot submit bot.py < bot.py");
    home.write("bot.py", "mine");
    assert_contains(&home.run("bot new").failed(1), "--force");
    assert_contains(&home.run("bot new bot.rb").failed(1), "Python or JavaScript");
    assert_eq!(fs::read_to_string(home.path("bot.py")).unwrap(), "mine");
}

#[test]
#[ignore = "needs OpenSSH, Python, Node and zip"]
fn a_good_bot_plays_a_broken_one_is_refused_and_one_that_would_leave_its_folder_cannot() {
    let server = Server::start("--bots --bot-cores 1");
    let run = |script: &str| shell(&server, script);
    assert_contains(&run("zmica bot new && ana bot submit bot.py < bot.py").ok(), "version 1");
    run("bo bot new bot.js > bot.js && echo notes > notes.txt && zip -q bo.zip bot.js notes.txt")
        .ok();
    assert_contains(&run("bo bot submit ./bo.zip < bo.zip").ok(), "bo (bot)");
    run("bo bot source | cmp - bo.zip").ok();

    for (script, words) in [
        (
            "echo 'import json; json.loads(input())[\"apple\"]' | ana bot submit bot.py",
            "KeyError: 'apple'",
        ),
        ("echo 'int main() { oops }' | ana bot submit bot.c", "does not compile"),
        (
            "echo '#include \"'$PWD'/data/ssh_host_ed25519_key\"\nint main() {}' | ana bot submit bot.c",
            "Permission denied",
        ),
        ("yes | ana bot submit bot.py", "larger than the limit"),
        ("head -c 70M /dev/zero | zip -q - - | ana bot submit bot.zip", "limit of 64 MB"),
    ] {
        assert_contains(&run(script).failed(1), words);
    }
    run("ana bot source | cmp - bot.py").ok();

    let data = server.home.path("data");
    let escaper = ESCAPER
        .replace("DATA", data.to_str().unwrap())
        .replace("PORT", &server.address.port().to_string());
    server.home.write("eve.py", escaper + &starter());
    run("eve bot submit eve.py < eve.py").ok();
    let shut = "own OPEN\ndatabase shut\nkey shut\nneighbours shut\nwrite shut\nnetwork shut\npriority shut\n\
                nice 19 cores 1\nvariables [] ?[2J<b>\n";
    assert_contains(&run("eve bot log").ok(), shut);
    in_the_end(&server, "all have played", || {
        ["ana", "bo", "eve"].iter().all(|it| games_of(&server, it) > 3)
    });
    let game = run("eve bot games --json").json()[0]["game"].clone();
    assert_eq!(run(&format!("eve bot log --game {game}")).ok(), shut);
    assert_contains(&server.owner("bot log eve").ok(), shut);
    assert!(!data.join("escaped").exists());

    assert_contains(
        &run("sed 's/$/\\r/' bot.py | ana bot submit again.py").ok(),
        "same code as version 1",
    );
    run("eve bot withdraw && ! eve bot log && ! ana ladder eve").ok();
    let status = run("ana bot status --json").json().remove(0);
    assert!(
        status["version"] == 1 && status["kind"] == "bot" && status["resting"] == false,
        "{status}"
    );

    let games = run("ana bot games --json").json();
    let game =
        games.iter().find(|game| game["against"].to_string().contains("bo")).unwrap_or(&games[0]);
    let advice = run(&format!("ana ladder --export {} 2>&1 >game.json", game["game"])).ok();
    let again = advice.lines().last().unwrap().replace("YOUR-BOT", "'python3 bot.py'");
    run(&format!("zmica replay verify game.json && {again} --games 1 --replays again")).ok();
    let moves = |file: &str| {
        let round: Value = serde_json::from_str(&run(&format!("cat {file}")).ok()).unwrap();
        Vec::from_iter(round["players"].as_array().unwrap().iter().map(|it| it["moves"].clone()))
    };
    assert_eq!(moves("game.json"), moves("again/*.json"));
}

#[tokio::test]
#[ignore = "needs OpenSSH and Python"]
async fn anyone_can_watch_and_play_a_bot_and_one_that_keeps_crashing_is_rested() {
    let server = Server::start("--bots --bot-cores 1 --web 127.0.0.1:0");
    let flag = server.home.path("crash");
    let bot = format!("import os\nassert not os.path.exists({flag:?}), 'my secret'\n{}", starter());
    server.link("ana", 1).await.run("bot submit bot.py", &bot).await.ok();
    in_the_end(&server, "it has played", || games_of(&server, "ana") > 8);

    let guest = Link::open(server.address, "x", None).await.unwrap();
    let mut screen = guest.enter("").await;
    screen
        .click("Ladder")
        .await
        .click("ana (bot)")
        .await
        .type_in("x")
        .await
        .shows("You are A")
        .await;
    screen.shows("next round").await;
    assert!(!screen.text().contains("late"), "{}", screen.text());

    fs::write(&flag, "").unwrap();
    in_the_end(&server, "it rests", || server.owner("bot status ana").ok().contains("resting"));
    assert_contains(&server.run("ana", 1, "bot log").await.ok(), "AssertionError: my secret");
    server.enter("ana", 1, "").await.shows("Your bot kept failing").await;
    let games = games_of(&server, "ana");
    screen.type_in("\r").await.shows("crashed").await;
    assert!(!screen.text().contains("secret"), "{}", screen.text());

    let web = server.greeting[4].strip_prefix("web on http://").unwrap().parse().unwrap();
    let browser = FakeBrowser::new(web).await;
    assert_contains(&browser.get("/ladder").await.body, "<bdi>ana (bot)</bdi></a> <small>resting");
    let page = browser.get("/ladder/ana").await.body;
    assert!(
        page.contains("<polyline") && page.contains("forfeit") && !page.contains("secret"),
        "{page}"
    );
    let game = page.split("/ladder/games/").nth(1).unwrap().split('"').next().unwrap();
    assert_contains(
        &browser.get(&format!("/ladder/games/{game}/game.json")).await.body,
        "ana (bot)",
    );
    browser.open(&format!("ladder={game}")).await.unwrap().shows("ana (bot)").await;
    assert_eq!(browser.get("/ladder/%3Cb%3E").await.status, 404);
    // The judge's spare thread may have had a game under way, and that one counts.
    assert!((games..=games + 1).contains(&games_of(&server, "ana")));
}

#[test]
#[ignore = "needs OpenSSH and Python"]
fn two_servers_share_a_ladder_that_outlives_each_of_them_and_is_in_a_backup() {
    let mut one = Server::start("--bots");
    if one.database.is_empty() {
        one.database = format!("--data-dir {}", one.home.path("data").display());
    }
    let mut other = Server::start_in(Home::new(), &one.database, "--bots");
    shell(&one, "zmica bot new && ana bot submit bot.py < bot.py").ok();
    let plays_on = |server: &Server| {
        let before = games_of(server, "ana");
        in_the_end(server, "it plays on", || games_of(server, "ana") > before + 5);
    };
    plays_on(&one);
    let judge = judge_of(&one).unwrap();
    one.stop("KILL");
    let has_ended = || {
        !fs::read_to_string(format!("/proc/{judge}/cmdline")).is_ok_and(|it| it.contains("--judge"))
    };
    in_the_end(&one, "its judge has ended", has_ended);
    plays_on(&other);
    signal(judge_of(&other).unwrap(), "KILL");
    plays_on(&other);
    assert_eq!(other.stop("TERM"), Some(0));
    assert_eq!(
        fs::read_dir(one.home.path("data/bots")).unwrap().count(),
        usize::from(one.database.starts_with("--database"))
    );

    // It is the only bot, so each game is one of its own.
    let (games, is_kept) = (games_of(&one, "ana"), |game| {
        one.owner(&format!("ladder --export {game}")).code == Some(0)
    });
    assert!(is_kept(games) && !is_kept(games + 1));
    let (before, home) = (one.owner("ladder --json").ok(), Home::new());
    one.owner(&format!("backup {}", home.path("all").display())).ok();
    home.run("restore all").ok();
    assert_eq!(home.run("ladder --json").ok(), before);
    plays_on(&Server::start_in(home, "", "--bots"));
}
