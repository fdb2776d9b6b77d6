<?xml version="1.0" encoding="UTF-8"?>
<!-- Not part of the build: bin/sluice copies these, which a Spark home lacks, to run YARN. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.sluice</groupId>
  <artifactId>yarn-home</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <configuration>
          <stripVersion>true</stripVersion>
          <artifactItems>
            <artifactItem>
              <groupId>org.apache.spark</groupId>
              <artifactId>spark-yarn_2.13</artifactId>
              <version>${spark.version}</version>
              <destFileName>spark-yarn.jar</destFileName>
            </artifactItem>
            <artifactItem>
              <groupId>org.apache.hadoop</groupId>
              <artifactId>hadoop-client-minicluster</artifactId>
              <version>3.5.0</version>
            </artifactItem>
            <artifactItem>
              <groupId>org.bouncycastle</groupId>
              <artifactId>bcprov-jdk18on</artifactId>
              <version>1.82</version>
            </artifactItem>
            <artifactItem>
              <groupId>org.bouncycastle</groupId>
              <artifactId>bcpkix-jdk18on</artifactId>
              <version>1.82</version>
            </artifactItem>
            <artifactItem>
              <groupId>org.bouncycastle</groupId>
              <artifactId>bcutil-jdk18on</artifactId>
              <version>1.82</version>
            </artifactItem>
          </artifactItems>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
