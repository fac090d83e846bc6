<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="4" tileheight="4" spacing="2" margin="1" tilecount="4" columns="2">
 <image source="tiles.png" trans="ff00ff" width="12" height="12"/>
 <tile id="1" type="wall">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="hp" type="int" value="3"/>
  </properties>
 </tile>
 <tile id="2">
  <animation>
   <frame tileid="0" duration="150"/>
   <frame tileid="2" duration="50"/>
  </animation>
 </tile>
</tileset>
