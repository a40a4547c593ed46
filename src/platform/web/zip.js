// A zip archive of a few files, as PKWARE's APPNOTE lays it out. The browser does the packing.

/** Little-endian numbers, each after its size in bytes. @param {number[]} fields */
const littleEndian = (...fields) =>
    Uint8Array.from(
        fields.flatMap((value, i) => (i % 2 ? Array.from({ length: fields[i - 1] }, (_, k) => value >>> (8 * k)) : [])),
    );

/** @type {(files: File[]) => Promise<Blob>} */
export async function zip(files) {
    const [VERSION, NAMES_IN_UTF8, DEFLATE] = [20, 0x800, 8];
    const now = new Date();
    const time = (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1);
    const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
    let entries = new Blob();
    let directory = new Blob();
    for (const file of files) {
        // Gzip is ten bytes, the deflated data, its CRC-32 and its size.
        const gzip = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
        const data = gzip.slice(10, -8);
        const name = new Blob([file.name]);
        const facts = [
            littleEndian(2, VERSION, 2, NAMES_IN_UTF8, 2, DEFLATE, 2, time, 2, date),
            gzip.slice(-8, -4),
            littleEndian(4, data.size, 4, file.size, 2, name.size, 2, 0),
        ];
        const place = littleEndian(2, 0, 2, 0, 2, 0, 4, 0o100644 << 16, 4, entries.size);
        const MADE_ON_UNIX = 3 << 8; // or unzip takes the names for DOS's
        directory = new Blob([
            directory,
            littleEndian(4, 0x02014b50, 2, MADE_ON_UNIX | VERSION),
            ...facts,
            place,
            name,
        ]);
        entries = new Blob([entries, littleEndian(4, 0x04034b50), ...facts, name, data]);
    }
    const count = files.length;
    const end = littleEndian(4, 0x06054b50, 4, 0, 2, count, 2, count, 4, directory.size, 4, entries.size, 2, 0);
    return new Blob([entries, directory, end], { type: "application/zip" });
}
