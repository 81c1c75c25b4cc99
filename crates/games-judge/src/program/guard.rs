//! What a stranger's program may do, as Linux's Landlock enforces it.

use std::path::Path;
use std::{env, io};

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope,
};
use rustix::io::Errno;

use super::child;

/// Of all that this version can stop, a kernel stops what it knows.
const LATEST: ABI = ABI::V10;
/// The C library keeps semaphores and shared memory here, as for Python's pools.
const SHARED_MEMORY: &str = "/dev/shm";

/// Rules that are ready for a process to take on.
pub(super) struct Guard(RulesetCreated);

impl Guard {
    /// It allows any reading, and writing only under `folders`, to `/dev/null` and to shared memory.
    pub(super) fn new(folders: &[&Path]) -> io::Result<Self> {
        child::probe_landlock().map_err(refusal)?;
        // A device file would lead out of the folder.
        let writing = AccessFs::from_write(LATEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
        let sharing =
            AccessFs::MakeReg | AccessFs::WriteFile | AccessFs::Truncate | AccessFs::RemoveFile;
        let shared = Path::new(SHARED_MEMORY);
        // A user who works there must not lose files.
        let may_share = shared.is_dir() && !env::current_dir()?.starts_with(shared);

        let allow = |rules: RulesetCreated, (path, access): (&Path, BitFlags<AccessFs>)| {
            let place = PathFd::new(path).map_err(io::Error::other)?;
            rules.add_rule(PathBeneath::new(place, access)).map_err(io::Error::other)
        };
        let own =
            folders.iter().copied().chain([Path::new("/dev/null")]).map(|path| (path, writing));
        own.chain(may_share.then_some((shared, sharing)))
            .try_fold(forbidden().map_err(io::Error::other)?, allow)
            .map(Self)
    }

    /// Binds this process, and all that it starts. It allocates nothing, so it may follow a fork.
    pub(super) fn enter(self) -> io::Result<()> {
        self.0.restrict_self().map(drop).map_err(|_| io::Error::last_os_error())
    }
}

fn forbidden() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_write(LATEST))?
        .handle_access(AccessNet::from_all(LATEST))?
        .scope(Scope::from_all(LATEST))?
        .create()
}

/// Why there is no guard, from the kernel's `answer`.
fn refusal(answer: io::Error) -> io::Error {
    let cause = match Errno::from_io_error(&answer) {
        Some(Errno::OPNOTSUPP) => {
            "Landlock is switched off; add `landlock` to `lsm=` on the kernel's command line".into()
        }
        Some(Errno::NOSYS) => {
            "it has no Landlock, which came with Linux 5.13, or a container hides it".into()
        }
        _ => format!("it refuses the use of Landlock, as a container may: {answer}"),
    };
    io::Error::new(
        io::ErrorKind::Unsupported,
        format!("this system cannot guard a program's writes: {cause}"),
    )
}
