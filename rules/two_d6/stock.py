"""The app's own vices, professions and races. The game's source lists none."""

VICES = {
    "lying": ("Compulsive lying", "Патологическая лживость"),
    "honesty": ("Cannot tell a lie", "Неумение лгать"),
    "greed": ("Greed", "Жадность"),
    "squandering": ("Squandering", "Мотовство"),
    "cowardice": ("Cowardice", "Трусость"),
    "recklessness": ("Recklessness", "Безрассудство"),
    "paranoia": ("Paranoia", "Паранойя"),
    "gullibility": ("Gullibility", "Легковерие"),
    "bloodlust": ("Bloodlust", "Кровожадность"),
    "pacifism": ("Will not strike first", "Неспособность ударить первым"),
    "arrogance": ("Arrogance", "Высокомерие"),
    "servility": ("Servility", "Угодливость"),
    "chatter": ("Loose tongue", "Болтливость"),
    "secrecy": ("Secretiveness", "Скрытность"),
    "sloth": ("Sloth", "Лень"),
    "overwork": ("Cannot stop working", "Трудоголизм"),
    "gluttony": ("Gluttony", "Обжорство"),
    "austerity": ("Self-denial", "Самоистязание постом"),
    "slovenliness": ("Slovenliness", "Неряшливость"),
    "germs": ("Dread of germs", "Боязнь заразы"),
    "machines": ("Distrust of machines", "Недоверие к машинам"),
    "implants": ("Craving for implants", "Тяга к имплантам"),
    "defiance": ("Defies every order", "Дух противоречия"),
    "pedantry": ("Slave to regulations", "Буквоедство"),
    "closed_spaces": ("Fear of tight spaces", "Клаустрофобия"),
    "open_spaces": ("Fear of open space", "Боязнь открытого космоса"),
    "drink": ("Drink", "Пьянство"),
    "stims": ("Hooked on stimulants", "Зависимость от стимуляторов"),
    "gambling": ("Gambling", "Игромания"),
    "stealing": ("Kleptomania", "Клептомания"),
    "temper": ("Hot temper", "Вспыльчивость"),
    "grudges": ("Vengefulness", "Мстительность"),
    "envy": ("Envy", "Зависть"),
    "boasting": ("Boasting", "Хвастовство"),
    "prying": ("Prying", "Неуёмное любопытство"),
    "omens": ("Superstition", "Суеверность"),
    "infatuation": ("Falls in love at every port", "Влюбчивость"),
    "xenophobia": ("Fear of other species", "Ксенофобия"),
    "hoarding": ("Hoards junk", "Страсть к хламу"),
    "fire": ("Pyromania", "Пиромания"),
}

CONTRADICTIONS = [
    ("lying", "honesty"),
    ("boasting", "honesty"),
    ("greed", "squandering"),
    ("hoarding", "squandering"),
    ("cowardice", "recklessness"),
    ("cowardice", "bloodlust"),
    ("paranoia", "gullibility"),
    ("paranoia", "recklessness"),
    ("bloodlust", "pacifism"),
    ("temper", "pacifism"),
    ("arrogance", "servility"),
    ("defiance", "servility"),
    ("defiance", "pedantry"),
    ("chatter", "secrecy"),
    ("boasting", "secrecy"),
    ("sloth", "overwork"),
    ("gluttony", "austerity"),
    ("drink", "austerity"),
    ("squandering", "austerity"),
    ("slovenliness", "germs"),
    ("machines", "implants"),
    ("closed_spaces", "open_spaces"),
]

# Each has its name and then its basic skills, in English and in Russian.
PROFESSIONS = {
    "pilot": (
        "Pilot: Piloting, Astrogation, Ship's guns, Repair, Blaster",
        "Пилот: Пилотирование, Астронавигация, Бортовые орудия, Ремонт, Бластер",
    ),
    "smuggler": (
        "Smuggler: Piloting, Haggling, Deceit, Hiding places, Blaster",
        "Контрабандист: Пилотирование, Торг, Обман, Тайники, Бластер",
    ),
    "soldier": (
        "Soldier: Blaster, Heavy weapons, Brawling, Tactics, First aid",
        "Солдат: Бластер, Тяжёлое оружие, Рукопашный бой, Тактика, Первая помощь",
    ),
    "hunter": (
        "Bounty hunter: Tracking, Blaster, Brawling, Intimidation, Stealth",
        "Охотник за головами: Выслеживание, Бластер, Рукопашный бой, Запугивание, Маскировка",
    ),
    "mechanic": (
        "Mechanic: Repair, Engines, Robotics, Electronics, Spacewalking",
        "Механик: Ремонт, Двигатели, Робототехника, Электроника, Работа в скафандре",
    ),
    "medic": (
        "Medic: First aid, Surgery, Drugs and poisons, Xenobiology, Implants",
        "Медик: Первая помощь, Хирургия, Лекарства и яды, Ксенобиология, Импланты",
    ),
    "hacker": (
        "Hacker: Computers, Ciphers, Electronics, Locks, Forgery",
        "Хакер: Компьютеры, Шифры, Электроника, Замки, Подделка документов",
    ),
    "envoy": (
        "Envoy: Persuasion, Etiquette, Languages, Law, Reading people",
        "Посланник: Убеждение, Этикет, Языки, Право, Проницательность",
    ),
    "trader": (
        "Trader: Haggling, Appraisal, Languages, Law, Contacts",
        "Торговец: Торг, Оценка товара, Языки, Право, Связи",
    ),
    "scout": (
        "Scout: Survival, Tracking, Stealth, Xenobiology, Rifle",
        "Разведчик: Выживание, Выслеживание, Маскировка, Ксенобиология, Винтовка",
    ),
    "thief": (
        "Thief: Locks, Stealth, Pickpocketing, Climbing, Appraisal",
        "Вор: Замки, Маскировка, Карманные кражи, Лазание, Оценка товара",
    ),
    "knight": (
        "Wandering knight: Swordplay, Telekinesis, Meditation, Acrobatics, Reading people",
        "Странствующий рыцарь: Фехтование, Телекинез, Медитация, Акробатика, Проницательность",
    ),
}

RACES: dict[str, tuple[str, str, dict[str, int]]] = {
    "human": ("Human", "Человек", {}),
    "heavyworlder": ("Heavyworlder", "Тяжеломирец", {"agility": 9, "reaction": 10}),
    "voidborn": ("Voidborn", "Рождённый в пустоте", {"strength": 8, "endurance": 10}),
    "saurian": ("Saurian", "Ящер", {"learning": 10, "charisma": 9}),
    "hiveling": ("Hiveling", "Роевик", {"charisma": 10, "will": 8}),
    "android": ("Android", "Андроид", {"charisma": 8, "midichlorians": 2}),
}
