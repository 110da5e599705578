package dev.workboard.cli.agent;

import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.client.CommandFailure;
import dev.workboard.setup.Doctor;
import dev.workboard.setup.DoctorReport;
import picocli.CommandLine.Command;

@Command(
        description =
                "Check the settings and the coding agents, run each repository's checks on its tip, and say how to mend what is wrong.")
public final class DoctorCommand extends Subcommand {
    @Override
    protected void run() {
        requireLocalFolder();
        DoctorReport report = Doctor.examine(connector(), terminal::printAtOnce);
        terminal.printTable(report.rows());
        long problems = report.problems();
        if (problems > 0) {
            throw new CommandFailure(problems == 1 ? "1 problem was found." : problems + " problems were found.", null);
        }
    }
}
