package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;

import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class KilledScheduleIT {
    @Test
    void aFiringMakesOneCardAcrossKills(@TempDir Path data) throws Exception {
        String cron = OffsetDateTime.now(ZoneOffset.UTC).plusSeconds(70).getMinute() + " * * * *";
        Shell shell = Shell.on(data);
        // Its cards are done at once, so that an open one does not hide a second firing.
        long due = shell.run(
                        "call",
                        "schedules.upsert",
                        "{\"id\": \"once\", \"cron\": \"" + cron
                                + "\", \"card\": {\"title\": \"Once\", \"status\": \"done\"}}")
                .json()
                .at("/schedule/nextAt")
                .asLong();
        try (Program server = Program.serve(data)) {
            await().atMost(Duration.ofMinutes(2)).until(() -> System.currentTimeMillis() > due - 500);
            server.kill();
        }
        for (int start = 0; start < 2; start++) {
            try (Program server = Program.serve(data)) {
                await().during(Duration.ofSeconds(2))
                        .until(() ->
                                server.call("cards.list", "{}").get("cards").size() == 1);
                server.kill();
            }
        }
    }
}
