package dev.workboard.setup;

import dev.workboard.client.Backend;
import dev.workboard.client.Connector;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SettingsReader;
import dev.workboard.node.config.SetupException;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.runtime.WorkerEnvironment;
import java.nio.file.Files;
import java.util.Map;
import java.util.function.Consumer;

/** Carries out {@code doctor}: it runs each diagnosis in turn. */
public final class Doctor {
    private Doctor() {}

    /** The repositories' checks may take long, so {@code progress} is told of each as it begins. */
    public static DoctorReport examine(Connector connector, Consumer<String> progress) {
        DoctorReport report = new DoctorReport();
        Map<String, String> environment = connector.environment();
        AgentDiagnosis agents = new AgentDiagnosis(new AgentPrograms(environment), report);
        try {
            DataFolder folder = connector.folder();
            Settings settings = SettingsReader.read(folder, environment);
            report.ok(
                    "settings",
                    folder.settings()
                            + (Files.exists(folder.settings()) ? "" : " does not exist, so the defaults apply"));
            agents.check(settings);
            Map<String, String> inherited = WorkerEnvironment.inherited(
                    environment, folder.token(environment).orElse(""));
            new IsolationDiagnosis(folder, settings, new Bubblewrap(folder, () -> settings, inherited), report).check();
            try (Backend backend = connector.connect()) {
                new StoreDiagnosis(backend, progress, report).check(settings);
            }
        } catch (SetupException e) {
            report.problem("settings", String.valueOf(e.getMessage()));
        }
        agents.checkVersions();
        return report;
    }
}
