package dev.workboard.cli.server;

import dev.workboard.cli.subcommand.Subcommand;
import dev.workboard.client.BrowserLogin;
import dev.workboard.client.PlainText;
import java.time.temporal.ChronoUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Sign in to a team's server as yourself. Commands then go to that server, until you log out.")
public final class LoginCommand extends Subcommand {
    @Parameters(paramLabel = "URL", description = "The server's address, such as https://workboard.example.com.")
    String url = "";

    @Override
    protected void run() {
        BrowserLogin.Outcome outcome = BrowserLogin.at(
                url,
                address -> terminal.report("Open this address in a browser on this machine:\n\n  " + address + "\n"));
        outcome.login().keepIn(folder());
        terminal.print("Signed in to " + outcome.login().url() + " as " + PlainText.oneLine(outcome.person())
                + ", until " + outcome.expiresAt().truncatedTo(ChronoUnit.SECONDS) + ".");
    }
}
