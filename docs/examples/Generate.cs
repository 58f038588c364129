// Prints a grid, as names between commas. usage: Generate.exe BAKED OPTIONS SEED
using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

static class Generate {
    const string Library = "wfckit"; // wfckit.dll, libwfckit.so or libwfckit.dylib
    [DllImport(Library)] static extern IntPtr wfc_open(byte[] baked, UIntPtr size, byte[] options, [Out] byte[] error, UIntPtr errorSize);
    [DllImport(Library)] static extern int wfc_generate(IntPtr generator, ulong seed, [Out] ushort[] tiles, UIntPtr count);
    [DllImport(Library)] static extern uint wfc_size(IntPtr generator, uint axis);
    [DllImport(Library)] static extern IntPtr wfc_tile_name(IntPtr generator, ushort tile);
    [DllImport(Library)] static extern IntPtr wfc_message(IntPtr generator);
    [DllImport(Library)] static extern void wfc_close(IntPtr generator);

    static void Main(string[] args) {
        byte[] baked = File.ReadAllBytes(args[0]), options = Encoding.UTF8.GetBytes(args[1] + "\0"), error = new byte[1024];
        IntPtr generator = wfc_open(baked, (UIntPtr)baked.Length, options, error, (UIntPtr)error.Length);
        if (generator == IntPtr.Zero) throw new ArgumentException(Encoding.UTF8.GetString(error).TrimEnd('\0'));
        try {
            int width = (int)wfc_size(generator, 0);
            var tiles = new ushort[width * wfc_size(generator, 1) * wfc_size(generator, 2)];
            if (wfc_generate(generator, ulong.Parse(args[2]), tiles, (UIntPtr)tiles.Length) != 0)
                throw new InvalidOperationException(Marshal.PtrToStringUTF8(wfc_message(generator)));
            var names = tiles.Distinct().ToDictionary(tile => tile, tile => Marshal.PtrToStringUTF8(wfc_tile_name(generator, tile)));
            for (int at = 0; at < tiles.Length; at += width)
                Console.WriteLine(string.Join(",", Enumerable.Range(at, width).Select(cell => names[tiles[cell]])));
        } finally {
            wfc_close(generator);
        }
    }
}
