"""What the usual rows are called, so that a typed name is known for one of them.

Pages take these words from the catalogue, which rules cannot read. A test keeps the two equal.
"""

from rules.glossary import Glossary

BASICS = Glossary(
    {
        "strength": ("Strength", "Сила"),
        "dexterity": ("Dexterity", "Ловкость"),
        "stamina": ("Stamina", "Выносливость"),
        "charisma": ("Charisma", "Обаяние"),
        "manipulation": ("Manipulation", "Манипулирование"),
        "appearance": ("Appearance", "Внешность"),
        "perception": ("Perception", "Восприятие"),
        "intelligence": ("Intelligence", "Интеллект"),
        "wits": ("Wits", "Сообразительность"),
        "willpower": ("Willpower", "Сила Воли"),
    }
)
ABILITIES = Glossary(
    {
        "alertness": ("Alertness", "Бдительность"),
        "athletics": ("Athletics", "Атлетика"),
        "awareness": ("Awareness", "Шестое чувство"),
        "brawl": ("Brawl", "Драка"),
        "empathy": ("Empathy", "Эмпатия"),
        "expression": ("Expression", "Красноречие"),
        "intimidation": ("Intimidation", "Запугивание"),
        "leadership": ("Leadership", "Лидерство"),
        "streetwise": ("Streetwise", "Знание улиц"),
        "subterfuge": ("Subterfuge", "Хитрость"),
        "animal_ken": ("Animal Ken", "Знание животных"),
        "crafts": ("Crafts", "Ремесло"),
        "drive": ("Drive", "Вождение"),
        "etiquette": ("Etiquette", "Этикет"),
        "firearms": ("Firearms", "Стрельба"),
        "larceny": ("Larceny", "Воровство"),
        "melee": ("Melee", "Фехтование"),
        "performance": ("Performance", "Исполнение"),
        "stealth": ("Stealth", "Скрытность"),
        "survival": ("Survival", "Выживание"),
        "academics": ("Academics", "Гуманитарные науки"),
        "computer": ("Computer", "Компьютеры"),
        "finance": ("Finance", "Финансы"),
        "investigation": ("Investigation", "Расследование"),
        "law": ("Law", "Законы"),
        "medicine": ("Medicine", "Медицина"),
        "occult": ("Occult", "Оккультизм"),
        "politics": ("Politics", "Политика"),
        "science": ("Science", "Естественные науки"),
        "technology": ("Technology", "Техника"),
        "primal_urge": ("Primal-Urge", "Первобытный зов", "Primal Urge"),
        "enigmas": ("Enigmas", "Загадки"),
        "rituals": ("Rituals", "Ритуалы"),
        "kenning": ("Kenning", "Чутьё фей", "Кеннинг"),
        "gremayre": ("Gremayre", "Гремайр"),
        "art": ("Art", "Искусство"),
        "martial_arts": ("Martial Arts", "Боевые искусства"),
        "meditation": ("Meditation", "Медитация"),
        "research": ("Research", "Исследование"),
        "cosmology": ("Cosmology", "Космология"),
        "esoterica": ("Esoterica", "Эзотерика"),
    }
)
SPHERES = Glossary(
    {
        "correspondence": ("Correspondence", "Связи"),
        "entropy": ("Entropy", "Энтропия"),
        "forces": ("Forces", "Силы"),
        "life": ("Life", "Жизнь"),
        "matter": ("Matter", "Материя"),
        "mind": ("Mind", "Разум"),
        "prime": ("Prime", "Основы"),
        "spirit": ("Spirit", "Дух"),
        "time": ("Time", "Время"),
    }
)
POOLS = Glossary(
    {
        "blood": ("Blood", "Кровь"),
        "humanity": ("Humanity", "Человечность"),
        "rage": ("Rage", "Ярость"),
        "gnosis": ("Gnosis", "Гнозис"),
        "glamour": ("Glamour", "Гламур"),
        "banality": ("Banality", "Банальность"),
        "arete": ("Arete", "Арете"),
        "quintessence": ("Quintessence", "Квинтэссенция"),
        "paradox": ("Paradox", "Парадокс"),
        "conscience": ("Conscience", "Совесть"),
        "self_control": ("Self-Control", "Самоконтроль", "Self Control", "Самообладание"),
        "courage": ("Courage", "Смелость", "Храбрость", "Мужество", "Отвага"),
        "glory": ("Glory", "Слава"),
        "honour": ("Honour", "Честь", "Honor"),
        "wisdom": ("Wisdom", "Мудрость"),
    }
)
REALMS = Glossary(
    {
        "actor": ("Actor", "Актёр"),
        "fae": ("Fae", "Фея"),
        "nature_realm": ("Nature", "Природа"),
        "prop": ("Prop", "Реквизит"),
        "scene": ("Scene", "Сцена"),
        "time_realm": ("Time", "Время"),
    }
)
SECTIONS = Glossary(
    {
        "paths": ("Paths", "Пути"),
        "rituals": ("Rituals", "Ритуалы"),
        "rites": ("Rites", "Обряды"),
        "rotes": ("Rotes", "Формулы"),
    }
)
HEADING = Glossary(
    {
        "concept": ("Concept", "Концепция", "Амплуа"),
        "age": ("Age", "Возраст"),
        "generation": ("Generation", "Поколение"),
        "sire": ("Sire", "Сир"),
        "sect": ("Sect", "Секта"),
        "weakness": ("Weakness", "Слабость", "Изъян"),
        "breed": ("Breed", "Порода"),
        "auspice": ("Auspice", "Покровительство"),
        "rank": ("Rank", "Ранг"),
        "pack": ("Pack", "Стая"),
        "totem": ("Totem", "Тотем"),
        "seeming": ("Seeming", "Обличье"),
        "court": ("Court", "Двор"),
        "house": ("House", "Дом"),
        "legacies": ("Legacies", "Наследия"),
        "essence": ("Essence", "Сущность"),
        "paradigm": ("Paradigm", "Парадигма"),
        "practice": ("Practice", "Практика"),
        "instruments": ("Instruments", "Инструменты"),
    }
)
PLACES = Glossary(
    {
        "caern": ("Emperor Constantine's caern", "Каэрн Императора Константина"),
        "cemeteries": ("Vanechka's forty cemeteries", "Сорок кладбищ Ванечки"),
        "mystery": (
            "The Temple of the Moon or the true Bolshoi",
            "Храм Луны или истинный Большой театр",
        ),
        "petersburg": ("St Petersburg", "Петербург"),
    }
)
TRAITS = Glossary({**BASICS.names, **ABILITIES.names, **SPHERES.names, **POOLS.names})
