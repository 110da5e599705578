package dev.workboard.delivery.check;

import dev.workboard.delivery.repository.Project;
import dev.workboard.node.config.Repository;
import java.io.IOException;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Runs a repository's setup and checks on a commit. Whoever asks records the results in the log. */
public interface Checks {
    /** Is thrown when no commit of a repository could be checked now, as when a check's program is not installed. */
    final class CannotRun extends IOException {
        public CannotRun(String why) {
            super(why);
        }
    }

    /** Throws if the checks cannot run for a reason that is not the commit's. */
    CheckRun run(CheckRequest request) throws IOException;

    /** Removes the folders that earlier checks of a repository have left on this machine, and with them the files of the changes that they held. One that is in use goes when its check ends. */
    default void discardFolders(Project project) throws IOException {}

    /** Runs the setup on a commit of the branch for the checks that are to come, if they run on this machine. */
    default void prepareSetup(Project project, String commit, BooleanSupplier wanted) throws IOException {}

    /** Has the repository's setup run again on this machine, the next time that its result is needed. */
    default void forgetSetups(String repository) throws IOException {}

    /** Returns the digests of the definitions under which runners check a repository now. */
    default Set<String> definitions(String repository) {
        return Set.of();
    }

    /** Returns how many commits of a repository can be checked at once. */
    default int places(String repository, Repository settings) {
        return settings.checksAtOnce();
    }

    /** Returns how many changes of a repository are being checked by themselves, outside its merge queue. */
    default int running(String repository) {
        return 0;
    }
}
