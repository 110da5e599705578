package dev.workboard.delivery.gate;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The commits that land are those that the person's own Git would make. */
@Tag("slow")
class CommitsTest extends GatedServerTest {
    private String tip(String format) throws IOException {
        return app.git.run("log", "-1", "--format=" + format, "main");
    }

    @Test
    void theOperatorIsTheAuthorAndSignsUnlessTheRepositorySaysOtherwise() throws IOException {
        person("""
                ssh-keygen -q -t ed25519 -N '' -f ../key; echo "operator@example.com $(cat ../key.pub)" >../signers
                git config user.name Operator; git config user.email operator@example.com; git config commit.gpgSign true
                git config gpg.format ssh; git config user.signingKey "$PWD/../key"; git config gpg.ssh.allowedSignersFile "$PWD/../signers"
                """);
        String first =
                work("First", "touch first; git add .; git commit -qm 'feat: add the first'", "agentId", "coder");
        landed(first);

        assertThat(tip("%an <%ae> %G?%n%B"))
                .isEqualTo("Operator <operator@example.com> G\nfeat: add the first\n\nWorkboard-Card: " + first
                        + "\nWorkboard-Agent: coder");

        configure("commit", map("author", "Build Bot <bot@example.com>", "signOff", true, "sign", false));
        landed(work("Second", "touch second; tool complete '\"commitMessage\": \"feat: add the second\\n\\nWhy.\"'"));

        assertThat(tip("%an %G? %s")).isEqualTo("Build Bot N feat: add the second");
        assertThat(tip("%(trailers:key=Signed-off-by,valueonly)")).isEqualTo("Build Bot <bot@example.com>");
        assertThat(app.trace("Second.work.prompt")).contains("- feat: add the first");
    }

    @Test
    void theCheckoutsHooksRunAsChecksOnTheStagedChange() throws IOException {
        person("""
                mkdir ../hooks; git config core.hooksPath ../hooks; cd ../hooks
                printf '#!/bin/sh\\n! git diff --cached | grep DO-NOT-SHIP' >pre-commit; printf '#!/bin/sh\\nhead -n 1 "$1" | grep -q ^fix:' >commit-msg; chmod +x *
                """);
        String id = work(
                "Hooked",
                "if [ $run = 1 ]; then echo DO-NOT-SHIP >file; m=Sloppy; else echo fine >file; m='fix: the file'; fi; git add .; git commit -qm \"$m\"");

        JsonNode change = landed(id).get("change");

        assertThat(change.at("/returns/0/reason").asString()).contains("pre-commit (status 1), commit-msg (status 1)");
        assertThat(each(change.get("checks"), "/name")).containsExactly("test", "pre-commit", "commit-msg");
        assertThat(tip("%s")).isEqualTo("fix: the file");
    }

    @Test
    void theBaselineIsRunOnceAndAgainOnlyWhenAskedFor() throws IOException {
        app.check("touch report; exit 3");

        for (boolean again : List.of(false, false, true)) {
            JsonNode baseline = server.call(
                            "repositories.baseline", "repository", "app", "again", again, "waitSeconds", 10)
                    .get("baseline");
            assertThat(baseline.at("/checks/0/exitCode").asInt()).isEqualTo(3);
            assertThat(each(baseline.get("generated"), "")).containsExactly("report");
        }

        // Each of the two baselines gives its failed check a second try.
        assertThat(app.trace("checked").lines()).hasSize(4);
    }
}
