package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.sql.Sql;
import dev.workboard.sql.SqliteDatabase;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ServeIT {
    @TempDir
    Path data;

    private static String refusalOf(Path folder, String... args) throws Exception {
        try (Program program = new Program(folder, args)) {
            assertThat(program.exit()).isOne();
            assertThat(program.output()).hasLineCount(1);
            return program.output();
        }
    }

    @Test
    void itSaysWhereThingsAreAndRefusesASecondServerOrATakenPort(@TempDir Path other) throws Exception {
        try (Program server = Program.serve(data)) {
            Path token = data.resolve("token");
            assertThat(server.output())
                    .hasLineCount(4)
                    .contains(
                            server.url() + "/workboard#token="
                                    + Files.readString(token).strip(),
                            token.toString());
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(token)))
                    .isEqualTo("rw-------");
            assertThat(refusalOf(data, "serve", "--port", "0")).contains("Another server", server.url());
            assertThat(refusalOf(
                            other,
                            "serve",
                            "--port",
                            "" + URI.create(server.url()).getPort()))
                    .contains("Cannot listen", "in use");
        }
    }

    @Test
    void anUnwritableFolderAndANewerLogGetOneLineEach() throws Exception {
        assertThat(refusalOf(Files.createFile(data.resolve("file")).resolve("below"), "serve", "--port", "0"))
                .contains("Cannot write to the data folder");
        Shell.on(data).create("A");
        try (Sql sql = new SqliteDatabase(data.resolve("events.sqlite")).connect()) {
            sql.update("UPDATE flyway_schema_history SET version = '999'");
        }
        assertThat(refusalOf(data, "serve", "--port", "0")).contains("newer Workboard");
    }

    @Test
    void commandsWithoutAServerTakeTurnsOnTheFolder() throws Exception {
        List<Program> programs = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            programs.add(new Program(data, "create", "Card", "" + i));
        }
        for (Program program : programs) {
            try (program) {
                assertThat(program.exit()).as(program.output()).isZero();
            }
        }
        assertThat(Shell.on(data).run("list").ok()).hasLineCount(3);
    }
}
