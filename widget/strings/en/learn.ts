export const learn = {
  lesson: 'Lesson',
  lessonSlide: 'Slide a tile',
  taskSlide:
    'Tap a tile beside the gap, and it slides in. Put the tiles in order from 1 to 8. Begin with the one in the blue frame.',
  praiseSlide: 'That is a solved board: in order, with the gap at the end.',
  lessonPlace: 'Move one tile a long way',
  praisePlace: 'That is how any tile travels: the gap goes round it, and it takes one step.',
  lessonRow: 'First trick: the end of a row',
  praiseRow: 'Park, line up, slide both in. Every row ends like that, and then you never touch it again.',
  lessonColumns: 'Second trick: the last two rows',
  praiseColumns: 'The same trick, turned on its side. These two tricks solve any board.',
  lessonWhole: 'Your turn: a whole puzzle',
  praiseWhole: 'You solved a whole puzzle! A bigger one only has more rows. If you get stuck, ask for help.',
  nextLesson: 'Next lesson',
  playToday: 'On to today’s easy puzzle',
  playMini: 'Or today’s 3×3 mini',
  backToPuzzle: 'Back to the puzzle',
};
