import '../coach/guide.ts';
