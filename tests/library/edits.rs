//! What the menus do to files that players wrote.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use tetrominotris::engine::{Input, RandomStream};
use tetrominotris::settings::Setting;
use tetrominotris::store::settings_file;
use tetrominotris::ui::input::{Command, Key, Keymap, Rebinding};

fn saved(before: &[u8], changes: &[(Setting, &str)]) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), before).unwrap();
    for &(setting, value) in changes {
        settings_file::save(file.path(), setting, value, |name| name.contains('/')).unwrap();
    }
    fs::read(file.path()).unwrap()
}

#[test]
fn a_change_of_a_setting_leaves_every_other_byte_as_it_was() {
    let file =
        |rules: &str, end: &str| format!("# é\r\n  RULES\t=  {rules}   # mine\r\n\nnonsense{end}");
    let encodings: [fn(String) -> Vec<u8>; 5] = [
        String::into_bytes,
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|latin_1| latin_1 as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let before = encode(file("'nes'", ""));
        assert_eq!(saved(&before, &[(Setting::Rules, "modern")]), encode(file("modern", "")));
        assert_eq!(
            saved(&before, &[(Setting::Sound, "on")]),
            encode(file("'nes'", "\r\nsound = on\r\n"))
        );
    }
    assert_eq!(saved(b"level = # none\n", &[(Setting::Level, "3")]), b"level =3 # none\n");
}

#[test]
fn a_theme_file_is_remembered_once_however_often_it_is_stepped_past() {
    let steps = ["mono", "~/my.theme", "mono", "nes"].map(|name| (Setting::Theme, name));
    let text = String::from_utf8(saved(b"theme = ~/my.theme\n", &steps)).unwrap();
    assert_eq!(text, "# theme = ~/my.theme\ntheme = nes\n");
    assert_eq!(settings_file::themes_named(&text).collect::<Vec<_>>(), ["~/my.theme", "nes"]);
}

#[test]
fn a_file_keeps_its_mode_and_a_read_only_one_is_not_replaced() {
    for (mode, expected) in [(0o644, "level = 3\n"), (0o444, "level = 1\n")] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(file.path(), "level = 1\n").unwrap();
        fs::set_permissions(file.path(), fs::Permissions::from_mode(mode)).unwrap();
        assert_eq!(
            settings_file::save(file.path(), Setting::Level, "3", |_| false).is_ok(),
            mode == 0o644
        );
        assert_eq!(fs::read_to_string(file.path()).unwrap(), expected);
        assert_eq!(file.path().metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

fn rebound(text: &str, command: Command, key: Key, how: Rebinding) -> Option<String> {
    let old = Keymap::parse(text).unwrap();
    let new = old.rebound(command, key, how).ok()?;
    let rewrite = new.rewrite(&old, &text.lines().collect::<Vec<_>>());
    let text: String =
        rewrite.kept.into_iter().flatten().chain(rewrite.added).map(|line| line + "\n").collect();
    assert_eq!(Keymap::parse(&text), Ok(new), "{text}");
    Some(text)
}

const KEYMAP: &str = "# mine\nr = reset\n  d space   = hard-drop  # thumb\nv = HARD DROP # spare\nx # = PAUSE\n\
                      a = ROTATE ANTICLOCKWISE\ns = ROTATE CLOCKWISE\nz = NO-OP\n";

#[test]
fn a_change_of_keys_edits_the_lines_concerned_and_keeps_their_comments() {
    let changed =
        rebound(KEYMAP, Command::Play(Input::HardDrop), Key::Tab, Rebinding::Replace).unwrap();
    assert_eq!(changed, KEYMAP.replace("d space  ", "TAB      ").replace("v = HARD DROP ", ""));
    let changed =
        rebound(KEYMAP, Command::Play(Input::Hold), Key::Char(' '), Rebinding::Add).unwrap();
    assert_eq!(changed, KEYMAP.replace("d space", "d      ") + "SPACE C c = HOLD\n");
}

#[test]
fn after_any_changes_the_file_reads_as_the_keys_in_force() {
    let (mut random, mut changes) = (RandomStream::new(1), 0);
    let keys: Vec<Key> =
        "rdvxaszcm[?#= ".chars().map(Key::Char).chain([Key::Up, Key::Enter]).collect();
    for _ in 0..200 {
        let mut text = KEYMAP.to_owned();
        for _ in 0..8 {
            let how = random.pick(&[Rebinding::Add, Rebinding::Replace]);
            if let Some(changed) =
                rebound(&text, random.pick(&Command::all()), random.pick(&keys), how)
            {
                (text, changes) = (changed, changes + 1);
            }
        }
        assert!(
            text.contains("# mine") && text.contains("# thumb") && text.contains("# spare"),
            "{text}"
        );
    }
    assert!(changes > 800);
}
