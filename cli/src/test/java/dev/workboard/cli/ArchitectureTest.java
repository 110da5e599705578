package dev.workboard.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.workboard.log.Appender;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.workboard");
    private static final String DOMAIN = "dev.workboard.domain..";
    private static final String SQL = "dev.workboard.sql..";
    private static final String LOG = "dev.workboard.log..";
    private static final String COMMAND = "dev.workboard.command..";
    private static final String PROJECTION = "dev.workboard.projection..";
    private static final String QUERY = "dev.workboard.query..";

    private static void forbid(List<String> users, String... used) {
        noClasses()
                .that()
                .resideInAnyPackage(users.toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(used)
                .check(CODE);
    }

    @Test
    void theModelKnowsNoStorageAndNoFramework() {
        forbid(List.of(DOMAIN), SQL, LOG, COMMAND, "java.sql..", "org.axonframework..");
    }

    @Test
    void theReadSideUsesEventsAndValuesButNoCommands() {
        forbid(List.of(LOG, PROJECTION, QUERY), COMMAND);
    }

    @Test
    void theReadSideNeverAppends() {
        noClasses()
                .that()
                .resideInAnyPackage(PROJECTION, QUERY)
                .should()
                .dependOnClassesThat()
                .areAssignableTo(Appender.class)
                .check(CODE);
    }

    @Test
    void onlyTheServerKnowsSpringAndTheWeb() {
        forbid(
                List.of(DOMAIN, SQL, LOG, COMMAND, PROJECTION, QUERY, "dev.workboard.cli.."),
                "org.springframework..",
                "jakarta.servlet..",
                "org.eclipse.jetty..");
    }

    @Test
    void whatIsParticularToADatabaseStaysInOnePackage() {
        noClasses()
                .that()
                .resideOutsideOfPackage(SQL)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.sqlite..", "org.postgresql..", "org.flywaydb..")
                .check(CODE);
    }

    @Test
    void jsonTreesStopAtTheEdge() {
        noClasses()
                .that()
                .resideInAnyPackage(DOMAIN, COMMAND, PROJECTION)
                .should()
                .dependOnClassesThat()
                .areAssignableTo(JsonNode.class)
                .check(CODE);
    }

    @Test
    void decisionsAreGivenTheTimeAndTheirIds() {
        noClasses()
                .that()
                .resideInAnyPackage(DOMAIN, COMMAND)
                .should()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(UUID.class, "randomUUID")
                .check(CODE);
    }
}
