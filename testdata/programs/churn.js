// Keeps 300 MB alive, and makes 2 GB of garbage.
const ring = new Array(300000);
for (let i = 0; i < 2000000; i++) ring[i % ring.length] = new Array(128).fill(i);
