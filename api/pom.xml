<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.workboard</groupId>
    <artifactId>workboard</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>workboard-api</artifactId>
  <packaging>pom</packaging>
  <description>All that faces the outside, with one module for each outside thing.</description>

  <!-- Each uses only those above it. -->
  <modules>
    <module>node</module>
    <module>workers</module>
    <module>delivery</module>
    <module>maintenance</module>
    <module>openclaw</module>
    <module>protocol</module>
    <module>web</module>
    <module>server</module>
  </modules>

  <properties>
    <workboard.root>${project.basedir}/../..</workboard.root>
  </properties>
</project>
