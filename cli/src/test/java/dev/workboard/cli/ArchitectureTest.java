package dev.workboard.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.workboard.domain.Footprint;
import dev.workboard.log.Appender;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Holds the rules of the design that the compiler cannot: which package may use which, and which library. */
class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.workboard");
    private static final String DOMAIN = "dev.workboard.domain..";
    private static final String SQL = "dev.workboard.sql..";
    private static final String LOG = "dev.workboard.log..";
    private static final String TABLE = "dev.workboard.table..";
    private static final String COMMAND = "dev.workboard.command..";
    private static final String PROJECTION = "dev.workboard.projection..";
    private static final String QUERY = "dev.workboard.query..";

    private static final String PROTOCOL = "dev.workboard.protocol..";
    private static final String WEB = "dev.workboard.web..";

    /** The package in which Spring wires the server. It does not include {@code server.embedded}, which the CLI opens. */
    private static final String SPRING_WIRING = "dev.workboard.server";

    /** The packages of each Maven module. A module may use only those before it. */
    private static final List<List<String>> MODULES = List.of(
            List.of(DOMAIN, SQL, LOG, TABLE, COMMAND, "dev.workboard.concurrent"),
            List.of(PROJECTION),
            List.of(QUERY),
            List.of("dev.workboard.node.."),
            List.of("dev.workboard.workers.."),
            List.of("dev.workboard.delivery.."),
            List.of("dev.workboard.forge.."),
            List.of("dev.workboard.runner.."),
            List.of("dev.workboard.maintenance.."),
            List.of("dev.workboard.openclaw.."),
            List.of("dev.workboard.webhooks.."),
            List.of("dev.workboard.dashboards.."),
            List.of(PROTOCOL),
            List.of(WEB),
            List.of("dev.workboard.server.."),
            List.of("dev.workboard.client.."),
            List.of("dev.workboard.setup.."),
            List.of("dev.workboard.demo.."),
            List.of("dev.workboard.bench.."),
            List.of("dev.workboard.cli.."));

    private static String[] packagesOf(List<List<String>> modules) {
        return modules.stream().flatMap(List::stream).toArray(String[]::new);
    }

    private static void allowOnly(List<String> users, String... used) {
        noClasses()
                .that()
                .resideOutsideOfPackages(users.toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(used)
                .check(CODE);
    }

    private static void forbid(List<String> users, String... used) {
        noClasses()
                .that()
                .resideInAnyPackage(users.toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(used)
                .check(CODE);
    }

    /** Each package counts by itself, so a cycle between a package and one below it is found too. */
    @Test
    void noPackagesDependOnEachOtherInACycle() {
        slices().matching("dev.workboard.(**)").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void everyClassBelongsToAListedModule() {
        classes().should().resideInAnyPackage(packagesOf(MODULES)).check(CODE);
    }

    @Test
    void aModuleUsesOnlyThoseBeforeIt() {
        for (int next = 1; next < MODULES.size(); next++) {
            forbid(MODULES.get(next - 1), packagesOf(MODULES.subList(next, MODULES.size())));
        }
    }

    @Test
    void theModelKnowsNoStorageAndNoFramework() {
        forbid(List.of(DOMAIN), SQL, LOG, TABLE, COMMAND, "java.sql..", "org.axonframework..");
    }

    @Test
    void theReadSideUsesEventsAndValuesButNoCommands() {
        forbid(List.of(LOG, TABLE, PROJECTION, QUERY), COMMAND);
    }

    /** The tables beside the log hold no events, so a view that used them could not be rebuilt from the log. */
    @Test
    void theLogAndItsViewsDoNotUseTheTablesBesideIt() {
        forbid(List.of(SQL, LOG, PROJECTION), TABLE);
    }

    @Test
    void theReadSideAndTheTablesNeverAppend() {
        noClasses()
                .that()
                .resideInAnyPackage(TABLE, PROJECTION, QUERY)
                .should()
                .dependOnClassesThat()
                .areAssignableTo(Appender.class)
                .check(CODE);
    }

    @Test
    void onlyTheServersWiringKnowsSpring() {
        allowOnly(List.of(SPRING_WIRING), "org.springframework..");
    }

    @Test
    void onlyWhatServesCallersKnowsTheWebServer() {
        allowOnly(List.of(PROTOCOL, WEB, SPRING_WIRING), "jakarta.servlet..");
        allowOnly(
                List.of(PROTOCOL, WEB, SPRING_WIRING, "dev.workboard.workers.network", "dev.workboard.openclaw.front"),
                "org.eclipse.jetty.server..");
    }

    @Test
    void whatIsParticularToADatabaseStaysInOnePackage() {
        allowOnly(List.of(SQL), "org.sqlite..", "org.postgresql..", "org.flywaydb..");
    }

    @Test
    void jsonTreesStopAtTheEdge() {
        noClasses()
                .that()
                .resideInAnyPackage(DOMAIN, TABLE, COMMAND, PROJECTION)
                .and()
                .doNotBelongToAnyOf(Footprint.class) // It weighs any value, also the edge's answers, and reads none.
                .should()
                .dependOnClassesThat()
                .areAssignableTo(JsonNode.class)
                .check(CODE);
    }

    @Test
    void decisionsAreGivenTheTimeAndTheirIds() {
        noClasses()
                .that()
                .resideInAnyPackage(DOMAIN, TABLE, COMMAND)
                .should()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(UUID.class, "randomUUID")
                .check(CODE);
    }
}
