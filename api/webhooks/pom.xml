<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.workboard</groupId>
    <artifactId>workboard-api</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>workboard-webhooks</artifactId>
  <description>Endpoints that are told what happens to cards.</description>

  <properties>
    <postgres.phase>test</postgres.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.workboard</groupId>
      <artifactId>workboard-node</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-http</artifactId>
    </dependency>
    <dependency>
      <groupId>com.standardwebhooks</groupId>
      <artifactId>standardwebhooks</artifactId>
      <version>1.3.0</version>
    </dependency>
  </dependencies>
</project>
