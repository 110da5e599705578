<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.workboard</groupId>
    <artifactId>workboard-api</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>workboard-protocol</artifactId>
  <description>Callers: the catalog, its operations, access, HTTP, the WebSocket and MCP.</description>

  <properties>
    <postgres.phase>test</postgres.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.workboard</groupId>
      <artifactId>workboard-maintenance</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.workboard</groupId>
      <artifactId>workboard-forge</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.workboard</groupId>
      <artifactId>workboard-openclaw</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.ee11</groupId>
      <artifactId>jetty-ee11-servlet</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.websocket</groupId>
      <artifactId>jetty-websocket-core-server</artifactId>
    </dependency>
    <dependency>
      <groupId>com.nimbusds</groupId>
      <artifactId>oauth2-oidc-sdk</artifactId>
      <version>11.39</version>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.workboard</groupId>
      <artifactId>workboard-webhooks</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.workboard</groupId>
      <artifactId>workboard-dashboards</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
