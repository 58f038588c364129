<set size="3" unique="False">
<tiles><tile name="a" symmetry="X" weight="0,5"/><tile name="b c" symmetry="L"/><tile name="d" symmetry="\"/></tiles>
<neighbors><neighbor left="a" right="a 3"/><neighbor left="b c 1" right="a"/><neighbor left="d" right="b c"/></neighbors>
<subsets><subset name="some"><tile name="a"/></subset></subsets>
</set>
