//! The parts of the program that outlive a scene. Scenes never see this: each is handed only the
//! parts that it needs.

use super::appearance::Appearance;
use super::archive::Archive;
use super::moment::Moment;
use super::notices::Notices;
use super::preferences::Preferences;
use super::services::Services;
use crate::engine::Size;

pub struct Parts {
    pub moment: Moment,
    pub screen: Size,
    pub preferences: Preferences,
    pub appearance: Appearance,
    pub notices: Notices,
    pub archive: Archive,
    pub services: Services,
}
