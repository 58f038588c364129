<tileset name="t" tilewidth="2" tileheight="2" tilecount="4" columns="2" spacing="0" margin="0">
<image source="t.png" width="4" height="4" trans="ff00ff"/><grid orientation="isometric" width="2" height="1"/>
<transformations hflip="1" vflip="0" rotate="1"/><tile id="1" probability="0.5"/>
<wangsets><wangset name="some" type="corner"><wangcolor name="g" color="#00ff00" probability="2"/><wangcolor name="w" color="#0000ff"/>
<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,1,0,1,0,1"/><wangtile tileid="2" wangid="0x10101010"/>
</wangset></wangsets></tileset>
