package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.sql.Database;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class ReleaseIT {
    @TempDir
    static Path root;

    private static Path home;

    private static String run(Map<String, String> environment, String... command) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(root.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("WORKBOARD_") || name.endsWith("_OPTIONS"));
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @BeforeAll
    static void unpack() throws Exception {
        List<File> archives = List.of(new File("target").listFiles((folder, name) -> name.endsWith(".tar.gz")));
        assertThat(archives).hasSize(1);
        home = Files.createDirectory(root.resolve("with some spaces"));
        run(Map.of(), "tar", "xzf", archives.get(0).getAbsolutePath(), "--strip-components=1", "-C", home.toString());
        Files.createSymbolicLink(root.resolve("link"), root.relativize(home.resolve("bin/workboard")));
    }

    /** This one, and any Java 25 where Linux keeps them. */
    static Stream<String> javas() {
        return Stream.concat(
                Stream.of(System.getProperty("java.home")),
                Arrays.stream(requireNonNullElse(
                                new File("/usr/lib/jvm").listFiles((folder, name) -> name.contains("-25-")),
                                new File[0]))
                        .map(File::toString)
                        .limit(1));
    }

    @ParameterizedTest
    @MethodSource("javas")
    void itRunsWithoutNoiseThroughALinkIntoAPathWithSpaces(String java, @TempDir Path data) throws Exception {
        Map<String, String> environment =
                Map.of("JAVA_HOME", java, "WORKBOARD_DATA", data.toString(), "XDG_CACHE_HOME", root + "/a cache");

        assertThat(run(environment, "./link", "--version"))
                .matches("Workboard \\d+\\.\\d+\\.\\d+, log format " + Database.FORMAT + "\n");
        assertThat(run(environment, "./link", "create", "Without a server")).hasLineCount(1);
        try (Program server =
                Program.serving(new Program(List.of(root + "/link", "serve", "--port", "0"), data, environment))) {
            assertThat(run(environment, "./link", "list")).hasLineCount(1).contains("Without a server");
            assertThat(server.output()).hasLineCount(4);
        }
    }

    @Test
    void bashCompletesCommandsAndOptions() throws Exception {
        String complete =
                "source \"$0\"; COMP_WORDS=(workboard \"$@\"); COMP_CWORD=$#; COMP_LINE=${COMP_WORDS[*]}; _complete_workboard 2>/dev/null; echo \"${COMPREPLY[*]}\"";
        String script = home + "/completion/workboard.bash";

        assertThat(run(Map.of(), "bash", "-c", complete, script, "cla")).isEqualTo("claim-next\n");
        assertThat(run(Map.of(), "bash", "-c", complete, script, "serve", "--bi"))
                .isEqualTo("--bind\n");
    }
}
