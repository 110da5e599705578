<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.workboard</groupId>
    <artifactId>workboard</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>workboard-projections</artifactId>
  <description>Projectors, and the view tables that they fill.</description>

  <dependencies>
    <dependency>
      <groupId>dev.workboard</groupId>
      <artifactId>workboard-command-side</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
