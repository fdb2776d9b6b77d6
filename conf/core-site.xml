<?xml version="1.0" encoding="UTF-8"?>
<!-- gds:// for Hadoop and Spark. Merge it into your core-site.xml, and add sluice-gds.jar to the job. -->
<configuration>
  <property>
    <name>fs.gds.impl</name>
    <value>io.sluice.gds.GdsFileSystem</value>
  </property>
  <!-- For FileContext, which streaming checkpoints use. -->
  <property>
    <name>fs.AbstractFileSystem.gds.impl</name>
    <value>io.sluice.gds.Gds</value>
  </property>
  <!-- The scan for RAPIDS also takes file: tables under these mounts. -->
  <property>
    <name>fs.gds.mounts</name>
    <value>/mnt/nvme</value>
  </property>
</configuration>
