//! Against a mock portal on a bus of the test's own: `cargo test --lib portal -- --ignored`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use super::*;

const REQUEST_PATH: &str = "/org/freedesktop/portal/desktop/request/1_1/t";

/// It has no services to start, so nothing of the real desktop's is reached.
struct PrivateBus {
    daemon: Child,
    address: String,
    _folder: tempfile::TempDir,
}

impl PrivateBus {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let listen = format!("<listen>unix:path={}/bus</listen>", folder.path().display());
        let allow = r#"<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>"#;
        let config = folder.path().join("bus.conf");
        std::fs::write(
            &config,
            format!(r#"<busconfig>{listen}<policy context="default">{allow}</policy></busconfig>"#),
        )
        .unwrap();
        let mut command = Command::new("dbus-daemon");
        command.args(["--nofork", "--print-address", "--config-file"]).arg(config);
        let mut daemon = command.stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(daemon.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { daemon, address, _folder: folder }
    }

    async fn connect(&self) -> Connection {
        zbus::connection::Builder::address(self.address.as_str()).unwrap().build().await.unwrap()
    }
}

impl Drop for PrivateBus {
    fn drop(&mut self) {
        _ = self.daemon.kill();
        _ = self.daemon.wait();
    }
}

enum Portal {
    Missing,
    Refuses,
    Responds { code: u32, uri: &'static str },
    Dies,
}

fn save_through(portal: Portal) -> Answer {
    let bus = PrivateBus::start();
    pollster::block_on(async {
        let server = bus.connect().await;
        let calls = MessageStream::from(&server);
        let client = bus.connect().await;
        let pick = Pick::NewFile("garden.petri".into());
        let asking = async { ask_on(&client, &pick).await.unwrap_or(Answer::Failed) };
        if matches!(portal, Portal::Missing) {
            return asking.await;
        }
        server.request_name(PORTAL).await.unwrap();
        let (answer, ()) = future::zip(asking, serve(server, calls, portal)).await;
        answer
    })
}

async fn serve(server: Connection, calls: MessageStream, portal: Portal) {
    let is_save = |call: &Message| call.header().member().is_some_and(|member| member == "SaveFile");
    let call = calls.map(Result::unwrap).find(is_save).await.unwrap();
    let (_parent, _title, options): (String, String, HashMap<String, OwnedValue>) = call.body().deserialize().unwrap();
    assert_eq!(options["current_name"].downcast_ref::<&str>(), Ok("garden.petri"));

    let header = call.header();
    if matches!(portal, Portal::Refuses) {
        return server.reply_error(&header, "org.freedesktop.DBus.Error.Failed", &"no backend").await.unwrap();
    }
    server.reply(&header, &OwnedObjectPath::try_from(REQUEST_PATH).unwrap()).await.unwrap();
    if let Portal::Responds { code, uri } = portal {
        let response = (code, HashMap::from([("uris", Value::from(vec![uri]))]));
        server.emit_signal(header.sender().cloned(), REQUEST_PATH, REQUEST, "Response", &response).await.unwrap();
        // Stays on the bus, so that only the response can end the wait.
        std::mem::forget(server);
    } else {
        server.close().await.unwrap();
    }
}

#[test]
#[ignore = "needs dbus-daemon"]
fn a_choice_and_cancel_are_the_users_word() {
    let path = OsString::from_vec(b"/my caf\xe9.petri".into());
    let chosen = save_through(Portal::Responds { code: 0, uri: "file:///my%20caf%E9.petri" });
    assert_eq!(chosen, Answer::Chosen(path.into()));
    assert_eq!(save_through(Portal::Responds { code: 1, uri: "" }), Answer::Cancelled);
}

#[test]
#[ignore = "needs dbus-daemon"]
fn every_other_ending_is_a_failure() {
    assert_eq!(save_through(Portal::Missing), Answer::Failed);
    assert_eq!(save_through(Portal::Refuses), Answer::Failed);
    assert_eq!(save_through(Portal::Responds { code: 2, uri: "" }), Answer::Failed);
    assert_eq!(save_through(Portal::Responds { code: 0, uri: "sftp://elsewhere/a.petri" }), Answer::Failed);
    assert_eq!(save_through(Portal::Dies), Answer::Failed);
}
