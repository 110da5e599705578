package dev.workboard.workers.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BubblewrapTroubleTest {
    @ParameterizedTest
    @CsvSource({
        "proc/sys/kernel/apparmor_restrict_unprivileged_userns, 1, apparmor_parser -r",
        "proc/sys/kernel/unprivileged_userns_clone, 0, kernel.unprivileged_userns_clone=1",
        "proc/sys/user/max_user_namespaces, 0, user.max_user_namespaces=",
        ".dockerenv, '', seccomp=unconfined"
    })
    void theCureFitsTheMachine(String file, String content, String cure, @TempDir Path root) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), content + "\n");

        assertThat(BubblewrapTrouble.explain("bwrap: No permissions", "/usr/bin/bwrap", root))
                .contains("No permissions", cure);
    }
}
