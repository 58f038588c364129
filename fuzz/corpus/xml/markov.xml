<tileset fullSymmetry="True"><tiles><tile name="a" weight="2"/></tiles><neighbors><neighbor left="a" right="zy a"/><neighbor left="a" right="a"/></neighbors></tileset>
