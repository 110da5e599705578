package dev.workboard.workers.isolation;

import static java.util.stream.Collectors.joining;

import dev.workboard.workers.network.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Lets an agent use its model on Amazon Bedrock, Google Vertex AI or Azure. An API key of theirs gets a stand-in like any other. Credentials with
 * which the agent itself signs or fetches tokens must go into the sandbox, so it gets them only if it is set to use that cloud.
 */
record CloudAccess(ProviderAccess access, HostEnvironment host) {
    private static final Pattern SECTION = Pattern.compile("(?m)^(?=\\s*\\[)");

    /** @param mentioned the words by which the agent's settings name its providers */
    void allow(String mentioned) {
        if (mentioned.contains("bedrock") || mentioned.contains("mantle")) {
            bedrock();
        }
        if (mentioned.contains("vertex")) {
            vertex();
        }
        if (mentioned.contains("azure") || mentioned.contains("foundry")) {
            azure();
        }
    }

    private void bedrock() {
        access.pass("AWS_.*");
        String profile = access.variable("AWS_PROFILE").orElse("default");
        Path configFile = host.folder("AWS_CONFIG_FILE", ".aws/config");
        Path credentialsFile = host.folder("AWS_SHARED_CREDENTIALS_FILE", ".aws/credentials");
        String config = sectionsOf(configFile, Set.of(profile));
        Set<String> sections = new HashSet<>(valuesOf("source_profile|sso_session", config));
        sections.add(profile);
        config = sectionsOf(configFile, sections);
        access.excerpts.put(configFile, config);
        access.excerpts.put(credentialsFile, sectionsOf(credentialsFile, sections));
        if (config.contains("sso_")) {
            access.readable.add(host.home().resolve(".aws/sso/cache"));
        }
        access.variable("AWS_WEB_IDENTITY_TOKEN_FILE").map(Path::of).ifPresent(access.readable::add);
        Set<String> regions = new LinkedHashSet<>(valuesOf("region|sso_region", config));
        regions.addAll(valuesOfVariables("AWS_(DEFAULT_)?REGION|ANTHROPIC_\\w+_AWS_REGION"));
        List<Origin> models = new ArrayList<>(access.allow(String.join(
                " ", valuesOfVariables("ANTHROPIC_BEDROCK_(MANTLE_)?BASE_URL|AWS_ENDPOINT_URL(_BEDROCK\\w*)?"))));
        for (String region : regions.isEmpty() ? Set.of("us-east-1") : regions) {
            models.addAll(access.allow(
                    "https://bedrock-runtime.%s.amazonaws.com https://bedrock.%1$s.amazonaws.com https://bedrock-mantle.%1$s.api.aws"
                            .formatted(region)));
            access.allowHosts(Stream.of("sts", "portal.sso", "oidc")
                    .map(service -> service + "." + region + ".amazonaws.com")
                    .toList());
        }
        access.addKeyIn("AWS_BEARER_TOKEN_BEDROCK", models);
    }

    /** Returns some profiles of one of AWS's files, so that the person's others stay outside. */
    private static String sectionsOf(Path file, Set<String> names) {
        try {
            return SECTION.splitAsStream(Files.readString(file))
                    .filter(section -> names.contains(
                            section.replaceFirst("(?s)\\s*\\[(?:profile |sso-session )?\\s*(.*?)\\s*].*", "$1")))
                    .collect(joining());
        } catch (IOException missing) {
            return "";
        }
    }

    private static List<String> valuesOf(String names, String settings) {
        return Pattern.compile("(?m)^\\s*(?:" + names + ")\\s*=\\s*(\\S+)")
                .matcher(settings)
                .results()
                .map(line -> line.group(1))
                .toList();
    }

    private List<String> valuesOfVariables(String names) {
        return access.environment.keySet().stream()
                .filter(name -> name.matches(names))
                .flatMap(name -> access.variable(name).stream())
                .toList();
    }

    private void vertex() {
        access.pass(
                "CLOUD_ML_REGION|VERTEX_\\w+|GCLOUD_PROJECT|GOOGLE_(CLOUD|VERTEX|GENAI)_\\w+|GOOGLE_APPLICATION_CREDENTIALS|CLOUDSDK_CONFIG");
        access.readable.add(host.folder(
                "GOOGLE_APPLICATION_CREDENTIALS",
                host.folder("CLOUDSDK_CONFIG", ".config/gcloud").resolve("application_default_credentials.json")));
        access.allow(access.variable("ANTHROPIC_VERTEX_BASE_URL").orElse(""));
        access.allowHosts(Stream.concat(
                        Stream.of("aiplatform", "oauth2", "sts", "iamcredentials"),
                        Stream.concat(
                                        Stream.of("us-east5"),
                                        valuesOfVariables(
                                                "CLOUD_ML_REGION|VERTEX_REGION_\\w+|\\w*(CLOUD|VERTEX)_LOCATION")
                                                .stream())
                                .flatMap(region -> Stream.of(region + "-aiplatform", "aiplatform." + region + ".rep")))
                .map(service -> service + ".googleapis.com")
                .toList());
    }

    private void azure() {
        access.pass("AZURE_.*");
        List<Origin> origins = access.allow(azureAddresses(access));
        Stream.of("ANTHROPIC_FOUNDRY_API_KEY", "ANTHROPIC_FOUNDRY_AUTH_TOKEN", "AZURE_API_KEY", "AZURE_OPENAI_API_KEY")
                .forEach(variable -> access.addKeyIn(variable, origins));
        valuesOfVariables("AZURE_(CLIENT_CERTIFICATE_PATH|FEDERATED_TOKEN_FILE)")
                .forEach(file -> access.readable.add(Path.of(file)));
        if (access.variable("AZURE_CLIENT_ID").isPresent()) {
            access.allow(access.variable("AZURE_AUTHORITY_HOST").orElse("https://login.microsoftonline.com"));
        }
    }

    static String azureAddresses(ProviderAccess access) {
        return Stream.of(
                        access.variable("ANTHROPIC_FOUNDRY_BASE_URL"),
                        access.variable("AZURE_OPENAI_ENDPOINT"),
                        access.variable("ANTHROPIC_FOUNDRY_RESOURCE")
                                .map("https://%s.services.ai.azure.com"::formatted),
                        access.variable("AZURE_RESOURCE_NAME").map("https://%s.openai.azure.com"::formatted))
                .flatMap(Optional::stream)
                .collect(joining(" "));
    }
}
